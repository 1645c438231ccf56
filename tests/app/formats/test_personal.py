import pytest

from app.formats.checks.personal_details import is_personal
from tests.corpus_files import put, table

PERSONAL = {
    "chinese": (
        "姓名,患者名称,病人名字,患儿名,母亲姓名,家属,主治医师,责任护士,审核人,医师签名,生日,"
        "出生日期,身份证号,医保卡号,就诊卡号,社保号,电子邮箱,工作单位,邮编,现住址,户籍地,"
        "联系电话2,姓名（必填）,HZXM,sfzh"
    ),
    "traditional": (
        "病患名稱,身分證字號,聯絡電話,手機,戶籍地址,健保卡號,郵遞區號,主治醫師,電子郵件"
    ),
    "english": (
        "Tel,Tel.,Mobile No,phone,patient_name,patientName,patient.name,Mother's name,Surname,"
        "DOB,Birthday,E-mail,ZIP,Postcode,NHS number,Insurance ID,id_card,Attending physician,"
        "Employer,Next of kin,meta.dob,姓名/Name"
    ),
    "spanish": (
        "Nombre,Nombre del paciente,Primer apellido,Teléfono,Tfno.,Móvil,Domicilio,Dirección,"
        "Correo electrónico,Código postal,Fecha de nacimiento,DNI,Nº de póliza,NASS,"
        "Médico responsable"
    ),
}
CLINICAL = (
    "药品名称,诊断名称,科室名称,手术名称,项目名称,藥品名稱,单位,性别,年龄,入院日期,"
    "出生体重,家族史,住院号,电话随访记录,医生意见,病历内容,drug name,drug.name,file_name,"
    "label name,test_name,cell,unit,Birth weight,Doctor's notes,Problems addressed,id,"
    "text,patient id,Nombre del fármaco,Diagnóstico"
)


@pytest.mark.parametrize("language", PERSONAL)
def test_headings_of_names_numbers_and_addresses_are_personal(language):
    assert [one for one in PERSONAL[language].split(",") if not is_personal(one)] == []


def test_names_of_things_and_clinical_headings_are_not_personal():
    assert [one for one in CLINICAL.split(",") if is_personal(one)] == []


def test_personal_columns_are_not_stored(tmp_path):
    content = "患者名称,病人名字,生日,Tel,科室名称,病历内容\n张某,张某,1950-01-02,555,内科,头痛\n"
    (record,) = table(put(tmp_path, {"a.csv": content}))
    assert (record.text, record.metadata) == ("头痛", {"科室名称": "内科"})
