<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>The lead's view</source>
      <translation>负责人视图</translation>
    </message>
    <message>
      <source>Review list</source>
      <translation>复核清单</translation>
    </message>
    <message>
      <source>Training and queue settings</source>
      <translation>训练与队列设置</translation>
    </message>
    <message>
      <source>Save the report…</source>
      <translation>保存报告…</translation>
    </message>
    <message>
      <source>{count} discontiguous</source>
      <translation>非连续 {count} 个</translation>
    </message>
    <message>
      <source>No confirmed entity can have an attribute.</source>
      <translation>已确认的实体都没有可设置的属性。</translation>
    </message>
    <message>
      <source>No entity is confirmed yet.</source>
      <translation>还没有已确认的实体。</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Entities by label</source>
      <translation>各标签的实体数</translation>
    </message>
    <message>
      <source>By label</source>
      <translation>按标签</translation>
    </message>
    <message>
      <source>By split</source>
      <translation>按数据集划分</translation>
    </message>
    <message>
      <source>Contiguous</source>
      <translation>连续</translation>
    </message>
    <message>
      <source>Discontiguous</source>
      <translation>非连续</translation>
    </message>
    <message>
      <source>Reading the labels</source>
      <translation>正在读取标注</translation>
    </message>
    <message>
      <source>Whole records, drawn at random from those that nobody has begun, a patient's together. They are labelled blind and used only for reporting.</source>
      <translation>从无人动过的病历中随机抽取整份病历，同一患者的病历一起抽取。这些病历采用盲标，只用于报告成绩。</translation>
    </message>
    <message>
      <source>Add {count} records to the test set? They will be labelled without suggestions, and no model will learn from them.</source>
      <translation>将 {count} 份病历加入测试集？标注它们时不显示建议，模型也不会用它们训练。</translation>
    </message>
    <message>
      <source>Return every test record to the pool, imported ones too? Their labels stay and will be trained on, so they can never again give an honest score.</source>
      <translation>将全部测试病历（包括导入时指定的）放回普通病历？已有标注会保留并用于训练，此后不能再用它们公正地评估模型。</translation>
    </message>
    <message>
      <source>Test set</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Freeze as a test set…</source>
      <translation>冻结为测试集…</translation>
    </message>
    <message>
      <source>Release the test set…</source>
      <translation>解除测试集…</translation>
    </message>
    <message>
      <source>Freeze</source>
      <translation>冻结</translation>
    </message>
    <message>
      <source>Release</source>
      <translation>解除</translation>
    </message>
    <message>
      <source>Test records: {records}. Confirmed: {confirmed} of {sentences} sentences.</source>
      <translation>测试集有 {records} 份病历，共 {sentences} 句，已确认 {confirmed} 句。</translation>
    </message>
    <message>
      <source>There is no test set. Untouched records: {count}.</source>
      <translation>尚无测试集。无人动过的病历有 {count} 份。</translation>
    </message>
    <message>
      <source>Records to add</source>
      <translation>加入的病历数</translation>
    </message>
    <message>
      <source>A new model replaces the one in use unless it is clearly worse on the same dev sentences. Old versions lose their weights and keep their scores.</source>
      <translation>新模型会取代当前模型，除非它在同一批验证集句子上明显更差。较旧的版本会删除权重，只保留成绩。</translation>
    </message>
    <message>
      <source>No model has been trained. Confirm some sentences and retrain.</source>
      <translation>还没有训练过模型。请先确认一些句子，再重新训练。</translation>
    </message>
    <message>
      <source>Use this version</source>
      <translation>使用此版本</translation>
    </message>
    <message>
      <source>Retrain from the start</source>
      <translation>从头重新训练</translation>
    </message>
    <message>
      <source>Training history</source>
      <translation>训练历史</translation>
    </message>
    <message>
      <source>Stopping…</source>
      <translation>正在停止…</translation>
    </message>
    <message>
      <source>Waiting for the training process</source>
      <translation>正在等待训练进程</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Retrain</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Version {number} ({model}) is in use.</source>
      <translation>正在使用版本 {number}（{model}）。</translation>
    </message>
    <message>
      <source>No model yet</source>
      <translation>尚无模型</translation>
    </message>
    <message>
      <source>{low} to {high}, on {entities} entities</source>
      <translation>{low} 至 {high}，基于 {entities} 个实体</translation>
    </message>
    <message>
      <source>The curve begins when a model has been scored on enough held-out sentences.</source>
      <translation>模型在足够多的验证集或测试集句子上评估后，这里会显示学习曲线。</translation>
    </message>
    <message>
      <source>Strict F1, with its 95% interval</source>
      <translation>严格 F1 及其 95% 置信区间</translation>
    </message>
    <message>
      <source>Accepted unchanged</source>
      <translation>原样接受</translation>
    </message>
    <message>
      <source>Import records to begin.</source>
      <translation>请先导入病历。</translation>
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
      <source>Advice</source>
      <translation>是否继续标注</translation>
    </message>
    <message>
      <source>No time is known for these labels: they were imported.</source>
      <translation>这些标注是导入的，没有用时记录。</translation>
    </message>
    <message>
      <source>of {total}</source>
      <translation>共 {total}</translation>
    </message>
    <message>
      <source>of {total} suggestions</source>
      <translation>共 {total} 条建议</translation>
    </message>
    <message>
      <source>Version {number}</source>
      <translation>版本 {number}</translation>
    </message>
    <message>
      <source>{characters} characters, {minutes} minutes</source>
      <translation>{characters} 字，{minutes} 分钟</translation>
    </message>
    <message>
      <source>Too little to tell: {entities} entities</source>
      <translation>样本太少：仅 {entities} 个实体</translation>
    </message>
    <message>
      <source>Confirmed sentences</source>
      <translation>已确认句子</translation>
    </message>
    <message>
      <source>Finished records</source>
      <translation>已完成病历</translation>
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>F1 on the dev set</source>
      <translation>验证集 F1</translation>
    </message>
    <message>
      <source>of {total}; {started} more begun</source>
      <translation>共 {total} 份；另有 {started} 份已开始</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Learning by text</source>
      <translation>学习曲线：按字数</translation>
    </message>
    <message>
      <source>Learning by time</source>
      <translation>学习曲线：按工时</translation>
    </message>
    <message>
      <source>Open the sentence</source>
      <translation>打开句子</translation>
    </message>
    <message>
      <source>Use the alternative</source>
      <translation>改用另一种标法</translation>
    </message>
    <message>
      <source>Your answer, which the annotator will see</source>
      <translation>您的答复，标注员会看到</translation>
    </message>
    <message>
      <source>The labels are right</source>
      <translation>标注无误</translation>
    </message>
    <message>
      <source>Remove the flag</source>
      <translation>删除提问</translation>
    </message>
    <message>
      <source>Send the answer</source>
      <translation>发送答复</translation>
    </message>
    <message>
      <source>Flagged</source>
      <translation>有提问</translation>
    </message>
    <message>
      <source>{count} identical sentences, settled together</source>
      <translation>{count} 个相同的句子，将一并处理</translation>
    </message>
    <message>
      <source>Everything</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Flagged sentences</source>
      <translation>有提问的句子</translation>
    </message>
    <message>
      <source>The same text, labelled differently</source>
      <translation>相同文字，标法不同</translation>
    </message>
    <message>
      <source>The model disagrees</source>
      <translation>模型有异议</translation>
    </message>
    <message>
      <source>Check with a model</source>
      <translation>用模型核查</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Nothing to review here.</source>
      <translation>没有需要复核的内容。</translation>
    </message>
    <message>
      <source>Questions, then likely mistakes</source>
      <translation>提问与疑似标注错误</translation>
    </message>
    <message>
      <source>Questions hidden until your double-labelling ends: {count}</source>
      <translation>有 {count} 条提问暂不显示，待您参与的双人标注完成后可见</translation>
    </message>
    <message>
      <source>Double-click a row to open its sentence</source>
      <translation>双击一行可打开对应句子</translation>
    </message>
    <message>
      <source>The check is under way. Its findings will appear here.</source>
      <translation>正在核查，结果会显示在这里。</translation>
    </message>
    <message>
      <source>{project} report</source>
      <translation>{project} 报告</translation>
    </message>
    <message>
      <source>Save as a workbook</source>
      <translation>保存为工作簿</translation>
    </message>
    <message>
      <source>Excel workbook (*.xlsx)</source>
      <translation>Excel 工作簿 (*.xlsx)</translation>
    </message>
    <message>
      <source>Saved {out}. It quotes the records, so keep it as confidential as they are.</source>
      <translation>已保存 {out}。其中引用了病历原文，请与病历同等保密。</translation>
    </message>
    <message>
      <source>Version {number}: {score}</source>
      <translation>版本 {number}：{score}</translation>
    </message>
    <message>
      <source>{count} entities</source>
      <translation>{count} 个实体</translation>
    </message>
    <message>
      <source>F1 {f1}, from {low} to {high}. Precision {precision}, recall {recall}.</source>
      <translation>F1 {f1}，区间 {low} 至 {high}。精确率 {precision}，召回率 {recall}。</translation>
    </message>
    <message>
      <source>Scores appear once a model has been trained and this split has labels.</source>
      <translation>训练过模型且该数据集已有标注后，这里会显示成绩。</translation>
    </message>
    <message>
      <source>Rows: as labelled. Columns: what the model said</source>
      <translation>行：现有标注；列：模型的结果</translation>
    </message>
    <message>
      <source>No sentence of this split was confirmed when the model was trained.</source>
      <translation>训练该模型时，这个数据集还没有已确认的句子。</translation>
    </message>
    <message>
      <source>All errors</source>
      <translation>全部错误</translation>
    </message>
    <message>
      <source>Errors with {label}</source>
      <translation>涉及“{label}”的错误</translation>
    </message>
    <message>
      <source>No errors to list.</source>
      <translation>没有可列出的错误。</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>{which}: {count}</source>
      <translation>{which}：{count}</translation>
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
      <source>F1 by label</source>
      <translation>各标签的 F1</translation>
    </message>
    <message>
      <source>Errors by label</source>
      <translation>混淆矩阵</translation>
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
      <source>Missed or spurious</source>
      <translation>漏标或多标</translation>
    </message>
    <message>
      <source>With 95% intervals</source>
      <translation>附 95% 置信区间</translation>
    </message>
    <message>
      <source>Recommended: holds overlaps and gaps</source>
      <translation>推荐：支持重叠和非连续实体</translation>
    </message>
    <message>
      <source>Holds gaps and shared heads</source>
      <translation>支持非连续实体和共用片段</translation>
    </message>
    <message>
      <source>Holds neither overlaps nor gaps</source>
      <translation>不支持重叠和非连续实体</translation>
    </message>
    <message>
      <source>Recommended: the most gain for the effort</source>
      <translation>推荐：同样的工作量收益最大</translation>
    </message>
    <message>
      <source>An unbiased sample</source>
      <translation>随机抽样，没有偏差</translation>
    </message>
    <message>
      <source>The least likely best reading first</source>
      <translation>整句把握最低的优先</translation>
    </message>
    <message>
      <source>The most uncertain characters first</source>
      <translation>逐字不确定性最高的优先</translation>
    </message>
    <message>
      <source>One KEY=VALUE a line. Empty suits most projects.</source>
      <translation>每行一条“键=值”。多数项目留空即可。</translation>
    </message>
    <message>
      <source>Only when I press Retrain</source>
      <translation>仅在我点击“重新训练”时</translation>
    </message>
    <message>
      <source>Discard changes</source>
      <translation>放弃更改</translation>
    </message>
    <message>
      <source>Apply changes</source>
      <translation>应用更改</translation>
    </message>
    <message>
      <source>Add a setting…</source>
      <translation>添加参数…</translation>
    </message>
    <message>
      <source> confirmed sentences</source>
      <translation> 个已确认句子</translation>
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
      <source>Retrain after</source>
      <translation>重新训练间隔</translation>
    </message>
    <message>
      <source>These apply from the next retrain. The model in use serves until then.</source>
      <translation>这些设置从下次训练起生效，此前继续使用当前模型。</translation>
    </message>
    <message>
      <source>Strategy</source>
      <translation>选句策略</translation>
    </message>
    <message>
      <source>Serve</source>
      <translation>派发方式</translation>
    </message>
    <message>
      <source>Dev share</source>
      <translation>验证集比例</translation>
    </message>
    <message>
      <source>The dev set is a random share of the patients or records. It is mixed into the queue and never trained on, which keeps the scores honest. Projects of fewer than {groups} records have none.</source>
      <translation>验证集按患者或病历随机抽取，混入队列标注，但从不用于训练，因此成绩可信。病历少于 {groups} 份的项目不设验证集。</translation>
    </message>
    <message>
      <source>The model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>The queue</source>
      <translation>队列</translation>
    </message>
    <message>
      <source>Not applied yet</source>
      <translation>尚未应用</translation>
    </message>
    <message>
      <source>Applied</source>
      <translation>已应用</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>概览</translation>
    </message>
    <message>
      <source>Corpus</source>
      <translation>语料</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>成绩</translation>
    </message>
    <message>
      <source>Throughput and suggestions</source>
      <translation>工作量与建议</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Save as a workbook…</source>
      <translation>保存为工作簿…</translation>
    </message>
    <message>
      <source>Ctrl+D returns to the lead's view.</source>
      <translation>按 Ctrl+D 返回负责人视图。</translation>
    </message>
    <message>
      <source>{sentences} sentences in {minutes} active minutes</source>
      <translation>{sentences} 句，有效工时 {minutes} 分钟</translation>
    </message>
    <message>
      <source>Nobody has confirmed a sentence in the window yet.</source>
      <translation>还没有人在窗口中确认过句子。</translation>
    </message>
    <message>
      <source>Nobody has decided on a suggestion yet.</source>
      <translation>还没有人处理过建议。</translation>
    </message>
    <message>
      <source>Suggestions by source</source>
      <translation>建议采纳情况：按来源</translation>
    </message>
    <message>
      <source>Suggestions by label</source>
      <translation>建议采纳情况：按标签</translation>
    </message>
    <message>
      <source>Suggestions by model</source>
      <translation>建议采纳情况：按模型版本</translation>
    </message>
    <message>
      <source>Sentences read each day</source>
      <translation>每日确认句数</translation>
    </message>
    <message>
      <source>People</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Idle time is left out</source>
      <translation>不含空闲时间</translation>
    </message>
  </context>
</TS>
