"""Compare the headings of columns and the names of fields, however they are spelt."""

import re
import unicodedata
from functools import lru_cache

# Only the characters that the known headings use.
_SIMPLIFIED = str.maketrans(
    "證號碼電話機傳護戶貫時間聯繫係絡訊郵編遞區醫險農費療檔個賬帳單銀車點務稱門簽員兒診檢體產婦嬰屬親長"
    "監陳師藥術記錄書寫審報驗請創經辦質隨訪現歷曆內訴過專輔項結見斷囑標籤註實類別開終詞語彙條來況處",
    "证号码电话机传护户贯时间联系系络讯邮编递区医险农费疗档个账账单银车点务称门签员儿诊检体产妇婴属亲长"
    "监陈师药术记录书写审报验请创经办质随访现历历内诉过专辅项结见断嘱标签注实类别开终词语汇条来况处",
)
ID_HEADING = re.compile(
    "id|(record|doc|document|note|report|case|text|file|visit|encounter)(id|no|number|name)|record|"
    "(病历|病例|记录|文书|文档|报告|就诊)(id|编号|号)|编号|文件名|id(de)?(registro|documento|nota)|identificador"
)
PATIENT_ID_HEADING = re.compile(
    "(patient|subject)(id|no|number)|mrn|pid|(患者|病人)(id|编号|号)|住院号|病案号|门诊号|id(de)?paciente|nhc"
)
PATIENT_HEADING = re.compile("patient|患者|病人|paciente")
"""It may hold the patient's id or name."""
TEXT_HEADING = re.compile(
    "(record|note|report|clinical|full|original|raw)?(text|content)|texto|contenido|"
    "(病历|病例|记录|文书|报告|文本)?(文本|正文|内容|原文|全文)"
)
_REMARK = re.compile(r"(?<=\w)\s*\(.*\)\s*$")


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Return a heading without case, accents, spacing, punctuation or a remark in brackets.

    Traditional Chinese becomes simplified.
    """
    folded = unicodedata.normalize("NFKD", heading[:200]).casefold().translate(_SIMPLIFIED)
    return "".join(filter(str.isalnum, _REMARK.sub("", folded)))
