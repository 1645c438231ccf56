<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>It helps to complete its record</source>
      <translation>有助于完成所在的病历</translation>
    </message>
    <message>
      <source>The lead sent it back for another look</source>
      <translation>负责人退回复查</translation>
    </message>
    <message>
      <source>The lead has answered your question</source>
      <translation>负责人已回复你的提问</translation>
    </message>
    <message>
      <source>Assigned to you, to label in full on your own</source>
      <translation>已分配给你，请独立标完整份病历</translation>
    </message>
    <message>
      <source>Picked at random</source>
      <translation>随机抽取</translation>
    </message>
    <message>
      <source>In the test set, so without suggestions</source>
      <translation>属于测试集，因此不显示建议</translation>
    </message>
    <message>
      <source>Drawn at random, to score the model fairly</source>
      <translation>随机抽取，用于公正地评估模型</translation>
    </message>
    <message>
      <source>Reading sentences</source>
      <translation>正在读取句子</translation>
    </message>
    <message>
      <source>Single sentences</source>
      <translation>逐句</translation>
    </message>
    <message>
      <source>Whole records</source>
      <translation>整份病历</translation>
    </message>
    <message>
      <source>Started records first, then whole records</source>
      <translation>先完成已开始的病历，再按整份病历</translation>
    </message>
    <message>
      <source>The dev share must be from 0 to {most}%.</source>
      <translation>验证集比例须在 0 到 {most}% 之间。</translation>
    </message>
    <message>
      <source>Ranking the queue</source>
      <translation>正在排列队列</translation>
    </message>
  </context>
</TS>
