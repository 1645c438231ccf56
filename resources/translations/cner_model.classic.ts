<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Reading the features</source>
      <translation>正在读取特征</translation>
    </message>
    <message>
      <source>Training the feature CRF</source>
      <translation>正在训练特征 CRF</translation>
    </message>
    <message>
      <source>Collecting terms</source>
      <translation>正在收集术语</translation>
    </message>
  </context>
</TS>
