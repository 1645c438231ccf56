"""Recognise the columns and fields that identify a person, which an import leaves out."""

import re
from functools import lru_cache

from app.formats.core.headings import PATIENT_HEADING, PATIENT_ID_HEADING, heading_key

_PERSON_ZH = (
    "患者|病人|病患|病员|患儿|[就受][诊检]者|[就受]诊人|体检人|产妇|"
    "孕妇|新生儿|婴儿|死者|个案|客户|"
    "用户|家属|亲属|家长|监护人|陪护人?|陪同人|父亲?|母亲?|配偶|丈夫|妻子|子女|户主|供史者|陈述者"
)
_STAFF_ZH = (
    "医[师生士]|大夫|护[士师]长?|[药技]师|麻醉师|主任|主刀|术者|助手|[一二三]助|助产士|"
    "(记录|录入|书写|审核|报告|检查|检验|操作|申请|送检|创建|修改|"
    "签署|经办|填表|质控|编码|随访)[人者员]"
)
# These mark a heading wherever they stand in it, as in 患者本人联系电话2.
_ANYWHERE_ZH = (
    "姓名|身份[证号]|身分证|证件号|证号|护照|电话|手机|座机|传真|"
    "住址|地址|住所|居住地|户籍|户口|籍贯|"
    "出生(日期|年月|时间|地)|生日|联[系络](人|方式|号码)|通讯(方式|"
    "处)|邮箱|邮件|电邮|邮编|邮政编码|邮递区号|"
    "微信|(医保|社保|健保|保险|农合|公费医疗|健康档案)(个人)?(编?号|"
    "账号|单号)|卡号|保单号|银行账[号户]|车牌|"
    "工作(单位|地点)|服务单位|单位名称|雇主|门牌|签名|签字"
)
_CHINESE = (
    f".*({_ANYWHERE_ZH}).*|.*({_PERSON_ZH})的?(名称|名字|全名|名|单位)|"
    f".*({_STAFF_ZH})(名称|名字|名|工号)?|家属|监护人|配偶|父亲|母亲|"
    "名字|姓|名|姓氏|全名|[曾现]用名|[中英]文名|[医社健]保卡|就诊卡|工号|qq号?码?"
)
# Hospital databases name their columns by the initials of the pinyin.
_PINYIN = (
    "(hz|br|ys|lxr)?(xm|xingming)|sfz(h|hm)?|zjhm|(lx|lxr)dh|dhhm|"
    "sjhm?|csrq|csny|(jt|x)zz|(jt|hk|lx)dz|"
    "gzdw|ybkh"
)

_PERSON_EN = (
    "patient|pat|pt|subject|client|person|user|mother|father|parent|spouse|child|guardian|relative|"
    "kin|contact|doctor|dr|physician|surgeon|clinician|provider|nurse|attending|author|staff"
)
_ENGLISH = (
    f"(.*({_PERSON_EN})s?)?(full|first|middle|last|family|given|"
    "maiden|sur|fore|nick|real|[fl])?name|"
    f"(({_PERSON_EN})s?)?initials|"
    ".*(doctor|physician|surgeon|clinician|nurse)|attending|author|(signed|dictated)by|signature|"
    "guardian|spouse|nextofkin|(emergency)?contact(person|no|number|info|details)?|"
    ".*(phone|address(?!ed)|email|passport|postcode|postalcode|zipcode).*|"
    f"({_PERSON_EN}|home|work|office)?s?(tel|mobile|cell(?=n)|fax|"
    "mail|addr|street|zip)(no|num|number)?|"
    f"({_PERSON_EN})?s?(dob|dateofbirth|birth(date|day|time|place)|placeofbirth|ssn)|"
    ".*(socialsecurity|nationalid|idcard|identitycard|driverslicen[cs]e).*|"
    "(.*insurance|nhs|medicare|medicaid|policy|.*card|account|identity)(id|no|num|number)|"
    "employer|workplace|placeofwork|wechat"
)

_PERSON_ES = (
    "paciente|usuario|madre|padre|tutor|familiar|conyuge|contacto|medic[oa]|doctora?|enfermer[oa]|"
    "facultativo|profesional"
)
_SPANISH = (
    f"(primer|segundo)?nombres?(completo|depila|(del?|dela)?({_PERSON_ES}).{{0,12}})?|.*apellido.*|"
    "(medic[oa]|doctora|enfermer[oa]|facultativo)(responsable|tratante|solicitante|remitente)?|"
    "firma|firmadopor|remitidopor|(personade)?contacto|tutor|conyuge|"
    ".*(telefono|domicilio|correo|codigopostal|pasaporte|seguridadsocial|tarjetasanitaria).*|"
    "direccion.*|tele?f|tlfn?o?|tfno|movil|celular|calle|(fecha|f|lugar)(de)?nac(imiento)?|"
    "(n|no|num|numero)?(de)?(dni|nie|nif|curp|rut|cedula|nass|nuss|nss|cipa?|poliza|colegiado)|"
    "(documento|cedula|carnet?)deidentidad|(lugar|centro)detrabajo"
)

_PERSONAL = re.compile(f"({_CHINESE}|{_PINYIN}|{_ENGLISH}|{_SPANISH})\\d*")
# 电话随访记录 and "phone call notes" are clinical text, and 药品名称 names no person.
_CLINICAL_TEXT = re.compile(".*(记录|内容|结果|情况|意见|小结|notes?|text|summary)")


def is_personal(heading: str) -> bool:
    """Tell whether a column or field of this name holds a person's name, number or address.

    A nested field may be given with its path, as in `patient.name` or `meta.phone`.
    """
    keys = {heading_key(part) for part in (heading, *re.split("[/／、|\n]", heading[:200])[:4])}
    if (last := heading_key(heading.rpartition(".")[2])) != "name":
        keys.add(last)
    keys |= {key.removesuffix("s") for key in keys}
    return any(_PERSONAL.fullmatch(key) and not _CLINICAL_TEXT.fullmatch(key) for key in keys)


@lru_cache(maxsize=4096)
def identifies_someone(heading: str) -> bool:
    """Tell whether a column or field of this name is personal, or holds a patient's id."""
    key = heading_key(heading)
    return is_personal(heading) or any(
        pattern.fullmatch(key) for pattern in (PATIENT_HEADING, PATIENT_ID_HEADING)
    )


def is_patient_id(value: str) -> bool:
    """Tell an id such as P-12 or 患者3 from a name, even one with a bed number beside it."""
    code = re.sub(
        r"^(患者|病人|病例|住院?|门诊?|patient|paciente) ?", "", value.strip(), flags=re.I
    )
    return re.fullmatch(r"(?=.*\d)[!-~]+号?", code[:200]) is not None
