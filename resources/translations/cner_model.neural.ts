<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Reading the sentences</source>
      <translation>正在读取句子</translation>
    </message>
    <message>
      <source>PyTorch finds no CUDA device here. Set device to auto or cpu.</source>
      <translation>PyTorch 在本机未找到 CUDA 设备。请将 device 设为 auto 或 cpu。</translation>
    </message>
    <message>
      <source>Training diverged. Try again with a lower learning_rate.</source>
      <translation>训练未能收敛。请调低 learning_rate 后重试。</translation>
    </message>
    <message>
      <source>Training the network</source>
      <translation>正在训练神经网络</translation>
    </message>
  </context>
</TS>
