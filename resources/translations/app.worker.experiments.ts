<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{path} holds no confirmed entities for this side of the experiment. Give a labelled corpus.</source>
      <translation>{path} 中没有可用于实验这一部分的已确认实体。请提供已标注的语料。</translation>
    </message>
    <message>
      <source>{path} cannot be written: {cause}. Close it in other programs, or give another folder with --out.</source>
      <translation>无法写入 {path}：{cause}。请在其他程序中关闭它，或用 --out 指定其他文件夹。</translation>
    </message>
    <message>
      <source>Every labelled record is held out as dev. Give some to train on.</source>
      <translation>所有已标注的病历都属于验证集。请提供一些用于训练的病历。</translation>
    </message>
    <message>
      <source>{title}: {stage}</source>
      <translation>{title}：{stage}</translation>
    </message>
  </context>
</TS>
