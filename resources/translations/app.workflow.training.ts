<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{entities} entities in {sentences} sentences</source>
      <translation>{sentences} 个句子，{entities} 个实体</translation>
    </message>
    <message>
      <source>F1 {f1} (95% interval {low} to {high}; {size})</source>
      <translation>F1 {f1}（95% 置信区间 {low} 至 {high}；{size}）</translation>
    </message>
    <message>
      <source>too little to tell ({size})</source>
      <translation>样本太少，无法判断（{size}）</translation>
    </message>
    <message>
      <source>That version is no longer kept. Choose another, or retrain.</source>
      <translation>该版本已不再保留。请选择其他版本，或重新训练。</translation>
    </message>
    <message>
      <source>{count} records cannot be frozen: {available} are untouched and in no imported split. Ask for fewer, or import more records.</source>
      <translation>无法冻结 {count} 份病历：尚未标注且不属于任何导入划分的病历有 {available} 份。请减少数量，或导入更多病历。</translation>
    </message>
    <message>
      <source>Cancelled. The current model keeps serving.</source>
      <translation>已取消。继续使用当前模型。</translation>
    </message>
    <message>
      <source>The training process was stopped from outside, perhaps for lack of memory. The current model keeps serving. Close other programs and retrain.</source>
      <translation>训练进程被意外终止，可能是内存不足。继续使用当前模型。请关闭其他程序后重新训练。</translation>
    </message>
    <message>
      <source>Reading confirmed work</source>
      <translation>正在读取已确认的标注</translation>
    </message>
    <message>
      <source>Retrain after 1 or more sentences, or give 0 to retrain only on request.</source>
      <translation>自动重新训练的间隔至少为 1 个句子；填 0 则只在手动要求时训练。</translation>
    </message>
    <message>
      <source>“{pair}” is not a setting. Write KEY=VALUE, like epochs=10.</source>
      <translation>“{pair}”不是有效的设置。请写成“名称=值”，例如 epochs=10。</translation>
    </message>
  </context>
</TS>
