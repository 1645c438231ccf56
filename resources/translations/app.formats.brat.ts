<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Names respelt for visual.conf</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An entity line must be an id, a tab, a label and offsets, a tab, and the text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line is not a brat annotation: an id such as T1, A1, R1, E1, N1, #1 or *, a tab, a type and what it refers to.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An argument must be written as Role:ID.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A record must be a JSON object, in braces.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The id {id} is already used on line {line}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{id} already has another value of {name}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model-labelled records; only NAME.cner.json says so, which other tools ignore</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records with unconfirmed text; only NAME.cner.json says so, and other tools will take it as having no entities</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
