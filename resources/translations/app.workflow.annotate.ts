<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Confirming repeated sentences</source>
      <translation>正在确认重复的句子</translation>
    </message>
    <message>
      <source>That entity has just been changed elsewhere. Look at it again.</source>
      <translation>该实体刚在别处被修改，请重新查看。</translation>
    </message>
    <message>
      <source>Labelling</source>
      <translation>正在标注</translation>
    </message>
    <message>
      <source>Sending back</source>
      <translation>正在退回</translation>
    </message>
    <message>
      <source>{name} confirmed this sentence. Edit it to offer a correction, or ask the lead.</source>
      <translation>此句已由 {name} 确认。可以直接修改以提出更正，或向负责人提问。</translation>
    </message>
    <message>
      <source>That record has been removed from the project. Choose another.</source>
      <translation>该病历已从项目中移除，请另选一份。</translation>
    </message>
  </context>
</TS>
