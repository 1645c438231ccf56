"""The wordings in which invented identifiers are planted into Chinese notes.

`REPORTING` was written before the patterns, and its misses are never looked at. `TUNING` is for
working on the patterns. Each `{slot}` is filled by the function of that name in
`planted_values.py`; `{patient}` and `{given}` are one person throughout a record.
"""

REPORTING = """
姓名：{patient}  性别：女  年龄：{age}  科别：心内科  床号：{bed}  住院号：{record}
姓名 {patient} 性别 男 病案号 {record} 入院日期 {date}
【姓名】{patient}【证件号码】{citizen}【联系电话】{phone}
患者姓名:{patient}性别:男出生日期:{date}籍贯:{place}
{hospital}\\n出院记录\\n病人：{patient}　门诊号：{record}
现住址：{address}  邮编：{postcode}  工作单位：{employer}
联系人：{name}（儿子）  电话：{phone}  地址：{address}
患者{patient}，女，{age}，因病情加重于{date}收住我科。
{patient}，男，退休工人，{place}人。
患儿{patient}由其母{name}抱入病房。
病史由患者女儿{name}代述，可靠。
今日{name}副主任医师查房，同意目前诊治方案。
随{name}主治医师查看患者，指示继续观察。
请神经内科{name}会诊后调整用药。
已向患者丈夫{name}交代病情，其表示理解并签字。
术者：{name}  一助：{name}  麻醉医师：{name}  器械护士：{name}
医师签名：{name}/{name}  {date}
记录者 {name}  审核者 {name}
参加讨论人员：{name}主任、{name}、{name}、{name}护士长。
{titled}建议择期手术。
{given}自述夜间睡眠较前好转。
嘱{patient}按时服药，如有不适拨打{phone}咨询。
{date}曾在{hospital}住院治疗，效果欠佳。
后转诊至{hospital}，未予特殊处理。
外院（{hospital}，{date}）检查结果已带来。
患者自{date}起症状反复，{short_date}再次加重。
定于{short_date}上午手术。
病理（编号{specimen}）提示慢性炎症。
送检标本条码{record}，结果待回报。
{date}复查（检查号：{specimen}）较前无变化。
患者身份证{citizen}已核对，医保卡号{card}。
家属留下手机{phone}及邮箱{email}以便随访。
随访电话打不通，改打{phone}联系到其侄子{name}。
患者长期居住在{address}，否认疫区接触史。
出院后回{address}休养。
生于{place}，现为{employer}职工。
患者系{age}高龄，手术风险大。
由{bed}床搬至抢救室，责任护士{name}陪同。
其父{name}{age}时去世。
报告请发至{email}，抄送{name}。
本人{patient}（{citizen}）委托{name}代为行使知情同意权。
{name}与{name}床旁交接班，核对无误。
"""

TUNING = """
姓 名：{patient} 性 别：男 年 龄：{age} 病区：三病区 {bed}床 ID号：{record}
姓名\\t性别\\t住院号\\t电话\\n{patient}\\t女\\t{record}\\t{phone}\\n
| 患者 | {patient} | 病历号 | {record} | 就诊日期 | {date} |
病员{patient}系{place}人氏，家住{address}，电话{phone}。
户口地址{address}身份证号码{citizen}
{bed}床{patient}今晨诉切口疼痛。
{patient}于{date}入院，{short_date}出院。
产妇{patient}之女出生后转儿科。
陪同人员为其邻居{name}，联系方式：{phone}。
紧急联系人{name}，与患者关系：夫妻，Tel {phone}
妻子{name}体健，儿子{name}在{place}工作。
主任医师{name}查房后指出诊断明确。
{name}教授阅片后考虑良性可能。
经{name}同意后予以出院。
电话通知{name}到场。
值班医生{name}予对症处理，并汇报{titled}。
手术由{name}主刀，{name}、{name}协助。
报告医师:{name} 审核医师:{name} 报告时间:{date}
\\n{name}\\n{date}\\n
上级医师\\n{name}\\n
患方签字 {name} 签字日期 {date}
护士告知{given}明晨禁食。
今天{patient}精神好转。
同病房的{name}发现后呼叫护士。
{name}送患者来院。
遂就诊于{hospital}，为求进一步诊治来我院。
{hospital}查血常规未见异常。
由{hospital}急诊转入。
建议前往{hospital}或{hospital}继续治疗。
{short_date}行胃镜，病理号{specimen}。
免疫组化（{specimen}）结果见后。
末次月经{date}，预产期{date}。
自{short_date}至{short_date}共化疗两次。
登记号 {record}，社保卡 {card}，E-mail:{email}
核对腕带{record}及证件{citizen}。
在{address}附近摔倒，被路人送来。
120自{address}接回。
原籍{place}，就职于{employer}，单位电话{phone}，邮政编码{postcode}。
老人今年{age}，独居。
有事可联系{phone}（{name}）。
"""
