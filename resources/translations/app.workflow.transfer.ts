<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{path} has no labelled text to score against.</source>
      <translation>{path} 中没有可供评分的已标注文本。</translation>
    </message>
    <message>
      <source>No record of {gold} has its name or text in {predicted}.</source>
      <translation>{gold} 的病历在 {predicted} 中都没有同名或同文的对应。</translation>
    </message>
    <message>
      <source>{what} ({count}): {names}</source>
      <translation>{what}（{count}）：{names}</translation>
    </message>
    <message>
      <source>Gold records without a prediction, counted as missed</source>
      <translation>没有预测结果、计为漏标的金标准病历</translation>
    </message>
    <message>
      <source>Predicted records without gold, not scored</source>
      <translation>没有金标准、未评分的预测病历</translation>
    </message>
    <message>
      <source>Gold records scored only where confirmed</source>
      <translation>只对已确认部分评分的金标准病历</translation>
    </message>
    <message>
      <source>Problems skipped</source>
      <translation>已跳过的问题</translation>
    </message>
    <message>
      <source>The record {name} has different texts in the two corpora, so its offsets cannot be compared.</source>
      <translation>病历 {name} 在两个语料中的文本不同，无法比较位置。</translation>
    </message>
    <message>
      <source>No record has confirmed work yet. Confirm some, or export all records (--all).</source>
      <translation>还没有已确认的病历。请先确认一些，或导出全部病历（--all）。</translation>
    </message>
    <message>
      <source>{out} is the project itself. Choose another name.</source>
      <translation>{out} 是项目文件本身。请换一个名称。</translation>
    </message>
    <message>
      <source>No record fits that choice, so nothing was exported.</source>
      <translation>没有符合条件的病历，未导出任何内容。</translation>
    </message>
    <message>
      <source>Sentences in open dispute, whose labels were left out</source>
      <translation>分歧尚未裁定、标注未写出的句子</translation>
    </message>
    <message>
      <source>Records whose labels wait for the second annotator</source>
      <translation>等待第二位标注员、标注未写出的病历</translation>
    </message>
    <message>
      <source>Writing files</source>
      <translation>正在写入文件</translation>
    </message>
    <message>
      <source>Records that are partly model-labelled examples</source>
      <translation>部分内容为模型标注示例的病历</translation>
    </message>
    <message>
      <source>Records with unconfirmed text, where names may remain unmasked</source>
      <translation>含未确认文本、可能仍有姓名未遮盖的病历</translation>
    </message>
    <message>
      <source>Records whose masked words remain in the name or in unlabelled text</source>
      <translation>被遮盖的词仍出现在名称或未标注文本中的病历</translation>
    </message>
    <message>
      <source>There is no label “{name}”. Choose from: {names}.</source>
      <translation>没有“{name}”这个标签。可选：{names}。</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Records where the project's version of an entity was kept</source>
      <translation>保留了项目中实体版本的病历</translation>
    </message>
    <message>
      <source>Records that gained entities in sentences already confirmed</source>
      <translation>已确认句子中新增了实体的病历</translation>
    </message>
    <message>
      <source>The record {name} holds a NUL character, which PostgreSQL cannot store. Remove it from the file. Nothing was imported.</source>
      <translation>病历 {name} 含有 PostgreSQL 无法存储的 NUL 字符。请从文件中删除。未导入任何内容。</translation>
    </message>
    <message>
      <source>Suggestions hold no links; left out of</source>
      <translation>建议不含关联，关联未导入的病历</translation>
    </message>
    <message>
      <source>Records renamed, because another text has their name</source>
      <translation>因与另一份文本重名而改名的病历</translation>
    </message>
    <message>
      <source>Terms left out, being over {limit} characters</source>
      <translation>超过 {limit} 个字符而未导入的术语</translation>
    </message>
    <message>
      <source>Known records that changed their split</source>
      <translation>数据划分已更改的现有病历</translation>
    </message>
    <message>
      <source>Known records that keep their split</source>
      <translation>保留原有数据划分的现有病历</translation>
    </message>
    <message>
      <source>Terms that keep the label they had</source>
      <translation>保留原有标签的术语</translation>
    </message>
    <message>
      <source>There is no import {number}. `cner imports` lists them.</source>
      <translation>没有编号为 {number} 的导入。可用 `cner imports` 查看。</translation>
    </message>
    <message>
      <source>That import has already been undone.</source>
      <translation>这次导入已经撤销。</translation>
    </message>
    <message>
      <source>Work was done since on records of this import ({count}): {names}. Undoing the import removes that work too, so it needs your word (--discard-work).</source>
      <translation>导入之后，有 {count} 份相关病历又做过标注：{names}。撤销导入也会删除这些工作，因此需要您确认（--discard-work）。</translation>
    </message>
    <message>
      <source>The project has no record called {names}. Nothing was purged.</source>
      <translation>项目中没有名为 {names} 的病历。未清除任何内容。</translation>
    </message>
    <message>
      <source>The project keeps no model version {numbers}.</source>
      <translation>项目中没有保留模型版本 {numbers}。</translation>
    </message>
    <message>
      <source>Give three shares for train, dev and test, such as 80,10,10.</source>
      <translation>请给出训练集、验证集和测试集的比例，例如 80,10,10。</translation>
    </message>
    <message>
      <source>New records: {records:,}. New entities: {entities:,}.</source>
      <translation>新增病历 {records:,} 份，新增实体 {entities:,} 个。</translation>
    </message>
    <message>
      <source>Wrote {records:,} records and {entities:,} entities to {out}.</source>
      <translation>已将 {records:,} 份病历、{entities:,} 个实体写入 {out}。</translation>
    </message>
    <message>
      <source>New terms in the dictionary: {terms:,}.</source>
      <translation>词典新增术语 {terms:,} 条。</translation>
    </message>
    <message>
      <source>New records: {records:,}. New suggestions: {suggestions:,}.</source>
      <translation>新增病历 {records:,} 份，新增建议 {suggestions:,} 条。</translation>
    </message>
    <message>
      <source>Records removed from the project and its history: {n:,}.</source>
      <translation>已从项目及其历史记录中删除 {n:,} 份病历。</translation>
    </message>
    <message>
      <source>Earlier exports, and copies or backups kept elsewhere, are unchanged.</source>
      <translation>此前导出的文件，以及存放在别处的副本或备份，均未改动。</translation>
    </message>
    <message>
      <source>Model-labelled entities, taken as suggestions: {n:,}</source>
      <translation>由模型标注、作为建议导入的实体：{n:,}</translation>
    </message>
    <message>
      <source>Relations, events and other links: {n:,}</source>
      <translation>关系、事件等关联：{n:,}</translation>
    </message>
    <message>
      <source>Records already in the project: {known:,}, of which {attached:,} gained labels</source>
      <translation>项目中已有的病历：{known:,} 份，其中 {attached:,} 份新增了标注</translation>
    </message>
    <message>
      <source>New labels: {names}</source>
      <translation>新标签：{names}</translation>
    </message>
    <message>
      <source>Read as: {formats}</source>
      <translation>读取格式：{formats}</translation>
    </message>
    <message>
      <source>Encodings: {encodings}</source>
      <translation>编码：{encodings}</translation>
    </message>
    <message>
      <source>Records by split: {splits}</source>
      <translation>各数据集的病历数：{splits}</translation>
    </message>
    <message>
      <source>These backups may still hold them; delete those that must not:
{paths}</source>
      <translation>以下备份中可能仍有这些病历，如不应保留请删除：
{paths}</translation>
    </message>
    <message>
      <source>These model versions may still hold their characters and terms: {numbers}. They can be purged too (--model).</source>
      <translation>以下模型版本可能仍含有其中的字词：{numbers}。也可以一并清除（--model）。</translation>
    </message>
    <message>
      <source>The packs of these annotators may still hold them: {names}.</source>
      <translation>以下标注员的任务包中可能仍有这些病历：{names}。</translation>
    </message>
  </context>
</TS>
