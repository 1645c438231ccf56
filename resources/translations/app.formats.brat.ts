<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Names respelt for visual.conf</source>
      <translation>为写入 visual.conf 而改写的名称</translation>
    </message>
    <message>
      <source>An entity line must be an id, a tab, a label and offsets, a tab, and the text.</source>
      <translation>实体行应为：编号、制表符、标签和位置、制表符、实体文字。</translation>
    </message>
    <message>
      <source>The line is not a brat annotation: an id such as T1, A1, R1, E1, N1, #1 or *, a tab, a type and what it refers to.</source>
      <translation>此行不是 brat 标注。应为编号（如 T1、A1、R1、E1、N1、#1 或 *）、制表符、类型及所指对象。</translation>
    </message>
    <message>
      <source>An argument must be written as Role:ID.</source>
      <translation>参数应写作 Role:ID。</translation>
    </message>
    <message>
      <source>A record must be a JSON object, in braces.</source>
      <translation>病历须为花括号括起的 JSON 对象。</translation>
    </message>
    <message>
      <source>The id {id} is already used on line {line}.</source>
      <translation>编号 {id} 已在第 {line} 行使用。</translation>
    </message>
    <message>
      <source>{id} already has another value of {name}.</source>
      <translation>{id} 的 {name} 已有另一个值。</translation>
    </message>
    <message>
      <source>Model-labelled records; only NAME.cner.json says so, which other tools ignore</source>
      <translation>由模型标注的病历；这一点只记在 NAME.cner.json 中，其他工具不会读取</translation>
    </message>
    <message>
      <source>Records with unconfirmed text; only NAME.cner.json says so, and other tools will take it as having no entities</source>
      <translation>含未确认文本的病历；这一点只记在 NAME.cner.json 中，其他工具会当作没有实体</translation>
    </message>
  </context>
</TS>
