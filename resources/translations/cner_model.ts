<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Recommended: attention-CNN-LSTM-CRF, improved</source>
      <translation>推荐：改进的注意力 CNN-LSTM-CRF</translation>
    </message>
    <message>
      <source>Attention-CNN-LSTM-CRF, as published</source>
      <translation>论文原版的注意力 CNN-LSTM-CRF</translation>
    </message>
    <message>
      <source>The published network without its CNN</source>
      <translation>论文原版网络，去掉 CNN</translation>
    </message>
    <message>
      <source>The published network without attention</source>
      <translation>论文原版网络，去掉注意力层</translation>
    </message>
    <message>
      <source>The published network without CNN and attention</source>
      <translation>论文原版网络，去掉 CNN 和注意力层</translation>
    </message>
    <message>
      <source>Word and character LSTMs, for Spanish and English</source>
      <translation>词级和字符级 LSTM，用于西班牙语和英语</translation>
    </message>
    <message>
      <source>A CRF on hand-made features; no network</source>
      <translation>基于特征模板的 CRF，不使用神经网络</translation>
    </message>
    <message>
      <source>The majority of three models; slowest</source>
      <translation>三个模型多数表决，速度最慢</translation>
    </message>
    <message>
      <source>The longest known term; instant</source>
      <translation>匹配最长的已知术语，即时可用</translation>
    </message>
    <message>
      <source>There is no model “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的模型。请从以下选项中选择：{known}。</translation>
    </message>
    <message>
      <source>There is no scheme “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的标记方案。请从以下选项中选择：{known}。</translation>
    </message>
    <message>
      <source>There is nothing to train on yet. Confirm some sentences first.</source>
      <translation>还没有可用于训练的内容。请先确认一些句子。</translation>
    </message>
    <message>
      <source>This CNER Annotator lacks the model “{name}”. Upgrade, or retrain.</source>
      <translation>当前版本的 CNER Annotator 不支持模型“{name}”。请升级软件或重新训练。</translation>
    </message>
    <message>
      <source>{path} is not a word2vec file. It must be UTF-8 and begin with a line that gives the number of words and their size; a binary file's name must end in .bin.</source>
      <translation>{path} 不是 word2vec 文件。文件须为 UTF-8 编码，首行写明词数和维数；二进制文件的名称须以 .bin 结尾。</translation>
    </message>
    <message>
      <source>The vectors in {path} cannot be read: {cause}. Check the setting “vectors”.</source>
      <translation>无法读取 {path} 中的词向量：{cause}。请检查参数“vectors”。</translation>
    </message>
    <message>
      <source>Pretraining embeddings</source>
      <translation>正在预训练词向量</translation>
    </message>
    <message>
      <source>The setting {key} cannot be “{value}”. Choose one of: {choices}.</source>
      <translation>参数 {key} 不能为“{value}”。请从以下选项中选择：{choices}。</translation>
    </message>
    <message>
      <source>The setting {key} cannot be “{value}”. Give {kind} from {least} to {most}.</source>
      <translation>参数 {key} 不能为“{value}”。请输入 {least} 到 {most} 之间的{kind}。</translation>
    </message>
    <message>
      <source>This model has no setting “{key}”. Its settings are: {known}.</source>
      <translation>此模型没有参数“{key}”。可用的参数有：{known}。</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>The stored model is damaged. Retrain, or go back to an earlier version.</source>
      <translation>已保存的模型已损坏。请重新训练，或回退到较早的版本。</translation>
    </message>
    <message>
      <source>A newer CNER Annotator trained this model. Upgrade, or retrain.</source>
      <translation>此模型由更新版本的 CNER Annotator 训练。请升级软件或重新训练。</translation>
    </message>
  </context>
</TS>
