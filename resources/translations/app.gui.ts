<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Stopping…</source>
      <translation>正在停止…</translation>
    </message>
  </context>
</TS>
