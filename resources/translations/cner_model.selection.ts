<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>There is no strategy “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的选句策略。请从以下选择：{known}。</translation>
    </message>
    <message>
      <source>The model is unsure about “{words}”</source>
      <translation>模型对“{words}”没有把握</translation>
    </message>
    <message>
      <source>Nothing in it looks new</source>
      <translation>句中没有新的内容</translation>
    </message>
    <message>
      <source>Its wording is common in the records, and varies what is labelled</source>
      <translation>用词在病历中常见，可让已标注的内容更多样</translation>
    </message>
    <message>
      <source>The model is fairly sure of it; little in doubt is left</source>
      <translation>模型对这句较有把握；没把握的句子已所剩不多</translation>
    </message>
    <message>
      <source>Its wording is unlike what is labelled so far</source>
      <translation>用词与已标注的句子不同</translation>
    </message>
    <message>
      <source>The model is {percent}% sure of the whole sentence</source>
      <translation>模型对整句的把握为 {percent}%</translation>
    </message>
    <message>
      <source>The model hesitates more per character here than in later sentences</source>
      <translation>与后面的句子相比，模型对这句的每个字更没把握</translation>
    </message>
    <message>
      <source>Picked at random</source>
      <translation>随机选取</translation>
    </message>
  </context>
</TS>
