<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Person A</source>
      <translation>标注员甲</translation>
    </message>
    <message>
      <source>Person B</source>
      <translation>标注员乙</translation>
    </message>
    <message>
      <source>Kind of work</source>
      <translation>标注方式</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Entities of A</source>
      <translation>甲的实体数</translation>
    </message>
    <message>
      <source>Entities of B</source>
      <translation>乙的实体数</translation>
    </message>
    <message>
      <source>Strict F1</source>
      <translation>严格 F1</translation>
    </message>
    <message>
      <source>Relaxed F1</source>
      <translation>宽松 F1</translation>
    </message>
    <message>
      <source>Kappa</source>
      <translation>Kappa 系数</translation>
    </message>
    <message>
      <source>Attribute agreement</source>
      <translation>属性一致率</translation>
    </message>
    <message>
      <source>Agreement</source>
      <translation>一致性</translation>
    </message>
    <message>
      <source>All work</source>
      <translation>全部方式</translation>
    </message>
    <message>
      <source>All labels</source>
      <translation>全部标签</translation>
    </message>
    <message>
      <source>Training set</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>Dev set</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>Test set</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Read and confirmed</source>
      <translation>逐句确认</translation>
    </message>
    <message>
      <source>Confirmed as repeats</source>
      <translation>重复句批量确认</translation>
    </message>
    <message>
      <source>Imported with labels</source>
      <translation>导入时已标注</translation>
    </message>
    <message>
      <source>Model-labelled examples</source>
      <translation>模型标注的示例</translation>
    </message>
    <message>
      <source>Waiting for the second person</source>
      <translation>等待另一位标注员</translation>
    </message>
    <message>
      <source>In dispute</source>
      <translation>有分歧</translation>
    </message>
    <message>
      <source>Still to do</source>
      <translation>待标注</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Splits</source>
      <translation>数据集划分</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Data set</source>
      <translation>数据集</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Characters</source>
      <translation>字数</translation>
    </message>
    <message>
      <source>Confirmed sentences</source>
      <translation>已确认句子</translation>
    </message>
    <message>
      <source>Confirmed characters</source>
      <translation>已确认字数</translation>
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>Discontiguous</source>
      <translation>非连续</translation>
    </message>
    <message>
      <source>Label id</source>
      <translation>标签 ID</translation>
    </message>
    <message>
      <source>Contiguous</source>
      <translation>连续</translation>
    </message>
    <message>
      <source>Overlapping</source>
      <translation>有重叠</translation>
    </message>
    <message>
      <source>Distinct terms</source>
      <translation>不同词语数</translation>
    </message>
    <message>
      <source>Commonest terms</source>
      <translation>最常见的词语</translation>
    </message>
    <message>
      <source>(not set)</source>
      <translation>（未设置）</translation>
    </message>
    <message>
      <source>Attribute</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>取值</translation>
    </message>
    <message>
      <source>too little to tell</source>
      <translation>样本太少，无法判断</translation>
    </message>
    <message>
      <source>95% interval from</source>
      <translation>95% 区间下限</translation>
    </message>
    <message>
      <source>95% interval to</source>
      <translation>95% 区间上限</translation>
    </message>
    <message>
      <source>Training history</source>
      <translation>训练历史</translation>
    </message>
    <message>
      <source>Learning curve</source>
      <translation>学习曲线</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>成绩</translation>
    </message>
    <message>
      <source>Confusions</source>
      <translation>混淆</translation>
    </message>
    <message>
      <source>Model errors</source>
      <translation>模型的错误</translation>
    </message>
    <message>
      <source>Spurious</source>
      <translation>多标</translation>
    </message>
    <message>
      <source>Missed</source>
      <translation>漏标</translation>
    </message>
    <message>
      <source>Wrong boundary</source>
      <translation>边界错误</translation>
    </message>
    <message>
      <source>Wrong label</source>
      <translation>标签错误</translation>
    </message>
    <message>
      <source>too little to tell ({entities})</source>
      <translation>样本太少（{entities}）</translation>
    </message>
    <message>
      <source>In use</source>
      <translation>使用中</translation>
    </message>
    <message>
      <source>Set aside: clearly worse on the dev set</source>
      <translation>未启用：在验证集上明显更差</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>已保留</translation>
    </message>
    <message>
      <source>No longer kept</source>
      <translation>权重已删除</translation>
    </message>
    <message>
      <source>Training characters</source>
      <translation>训练字数</translation>
    </message>
    <message>
      <source>Active minutes</source>
      <translation>有效工时（分钟）</translation>
    </message>
    <message>
      <source>(no entity)</source>
      <translation>（无实体）</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>When</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Scheme</source>
      <translation>标注体系</translation>
    </message>
    <message>
      <source>Model settings</source>
      <translation>模型参数</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>用时（秒）</translation>
    </message>
    <message>
      <source>Dev F1 (95% interval; entities)</source>
      <translation>验证集 F1（95% 区间；实体数）</translation>
    </message>
    <message>
      <source>Test F1 (95% interval; entities)</source>
      <translation>测试集 F1（95% 区间；实体数）</translation>
    </message>
    <message>
      <source>Outcome</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Entities scored</source>
      <translation>参评实体数</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>模型给出</translation>
    </message>
    <message>
      <source>Exactly right</source>
      <translation>完全正确</translation>
    </message>
    <message>
      <source>Precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>Recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>Remark</source>
      <translation>说明</translation>
    </message>
    <message>
      <source>Labelled as</source>
      <translation>现有标注</translation>
    </message>
    <message>
      <source>The model said</source>
      <translation>模型的结果</translation>
    </message>
    <message>
      <source>Kind of error</source>
      <translation>错误类型</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Start offset</source>
      <translation>起始位置</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>{name} asks: {question}</source>
      <translation>{name} 提问：{question}</translation>
    </message>
    <message>
      <source>Labels have changed since a model checked them on {when}.</source>
      <translation>模型于 {when} 核查后，标注又有改动。</translation>
    </message>
    <message>
      <source>Inconsistent; model disagrees</source>
      <translation>标法不一，模型有异议</translation>
    </message>
    <message>
      <source>Why it is listed</source>
      <translation>列入原因</translation>
    </message>
    <message>
      <source>Alternative</source>
      <translation>另一种标法</translation>
    </message>
    <message>
      <source>Evidence or question</source>
      <translation>依据或提问</translation>
    </message>
    <message>
      <source>The lead's answer</source>
      <translation>负责人的答复</translation>
    </message>
    <message>
      <source>End offset</source>
      <translation>结束位置</translation>
    </message>
    <message>
      <source>Copies</source>
      <translation>相同句数</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>{name} flagged this sentence.</source>
      <translation>{name} 对此句有疑问。</translation>
    </message>
    <message>
      <source>{first} {second}</source>
      <translation>{first}{second}</translation>
    </message>
    <message>
      <source>Too few sentences are confirmed for a model to check them.</source>
      <translation>已确认的句子太少，还不能用模型核查。</translation>
    </message>
    <message>
      <source>No model has checked the labels yet.</source>
      <translation>还没有用模型核查过标注。</translation>
    </message>
    <message>
      <source>A model checked the labels on {when}.</source>
      <translation>模型已于 {when} 核查过标注。</translation>
    </message>
    <message>
      <source>Inconsistent</source>
      <translation>标法不一</translation>
    </message>
    <message>
      <source>Model disagrees</source>
      <translation>模型有异议</translation>
    </message>
    <message>
      <source>Answered flag</source>
      <translation>提问已答复</translation>
    </message>
    <message>
      <source>Flagged</source>
      <translation>有提问</translation>
    </message>
    <message>
      <source>Accepted unchanged</source>
      <translation>原样接受</translation>
    </message>
    <message>
      <source>Corrected</source>
      <translation>修改后采用</translation>
    </message>
    <message>
      <source>Rejected</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>The model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Terms seen before</source>
      <translation>已标过的词语</translation>
    </message>
    <message>
      <source>Identical sentences</source>
      <translation>相同的句子</translation>
    </message>
    <message>
      <source>The dictionary</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>Imported files</source>
      <translation>导入的文件</translation>
    </message>
    <message>
      <source>Person</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Repeats in bulk</source>
      <translation>批量确认</translation>
    </message>
    <message>
      <source>Characters a minute</source>
      <translation>每分钟字数</translation>
    </message>
    <message>
      <source>Throughput</source>
      <translation>工作量</translation>
    </message>
    <message>
      <source>People</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Suggestions</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>By source</source>
      <translation>按来源</translation>
    </message>
    <message>
      <source>By label</source>
      <translation>按标签</translation>
    </message>
    <message>
      <source>By model version</source>
      <translation>按模型版本</translation>
    </message>
    <message>
      <source>Day</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Grouping</source>
      <translation>分组方式</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Decided</source>
      <translation>已处理</translation>
    </message>
    <message>
      <source>Share accepted unchanged</source>
      <translation>原样接受的比例</translation>
    </message>
    <message>
      <source>Version {number}</source>
      <translation>版本 {number}</translation>
    </message>
  </context>
</TS>
