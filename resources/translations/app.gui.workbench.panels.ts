<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Never</source>
      <translation>不再建议</translation>
    </message>
    <message>
      <source>Next suggestion</source>
      <translation>下一条建议</translation>
    </message>
    <message>
      <source>Reject all</source>
      <translation>全部拒绝</translation>
    </message>
    <message>
      <source>Next entity</source>
      <translation>下一个实体</translation>
    </message>
    <message>
      <source>Add a fragment</source>
      <translation>添加片段</translation>
    </message>
    <message>
      <source>Pin</source>
      <translation>固定</translation>
    </message>
    <message>
      <source>Join</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Split</source>
      <translation>拆分</translation>
    </message>
    <message>
      <source>Cut out</source>
      <translation>去掉片段</translation>
    </message>
    <message>
      <source>Deselect</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Reopen</source>
      <translation>重新打开</translation>
    </message>
    <message>
      <source>Ask the lead</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Confirm</source>
      <translation>确认</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一个</translation>
    </message>
    <message>
      <source>Note (M)</source>
      <translation>备注（M）</translation>
    </message>
    <message>
      <source>Guideline</source>
      <translation>标注规范</translation>
    </message>
    <message>
      <source>Press a label's key.</source>
      <translation>请按标签键。</translation>
    </message>
    <message>
      <source>Pinned. Select the rest.</source>
      <translation>已固定。请选择其余部分。</translation>
    </message>
    <message>
      <source>Nothing selected</source>
      <translation>未选择</translation>
    </message>
    <message>
      <source>Drag over text, or click an entity.</source>
      <translation>拖动选择文字，或点击实体。</translation>
    </message>
    <message>
      <source>No guideline has been written yet. The lead writes it with the labels.</source>
      <translation>还没有标注规范。负责人可在编辑标签时填写。</translation>
    </message>
    <message>
      <source>Sentence {number} of {count}, {confirmed} confirmed</source>
      <translation>第 {number} 句，共 {count} 句，已确认 {confirmed} 句</translation>
    </message>
    <message>
      <source>Uncertainty</source>
      <translation>不确定度</translation>
    </message>
    <message>
      <source>Blind</source>
      <translation>盲标</translation>
    </message>
    <message>
      <source>Use the new model here</source>
      <translation>本句改用新模型</translation>
    </message>
    <message>
      <source>← Back</source>
      <translation>← 返回</translation>
    </message>
    <message>
      <source>Suggestions are hidden</source>
      <translation>建议已隐藏</translation>
    </message>
    <message>
      <source>You skipped it</source>
      <translation>你跳过了本句</translation>
    </message>
    <message>
      <source>Sent back to be checked again. {note}</source>
      <translation>本句已退回复核。{note}</translation>
    </message>
    <message>
      <source>Question: {text}</source>
      <translation>提问：{text}</translation>
    </message>
    <message>
      <source>Answer: {text}</source>
      <translation>答复：{text}</translation>
    </message>
    <message>
      <source>Confirmed by {name}</source>
      <translation>已由 {name} 确认</translation>
    </message>
    <message>
      <source>Confirmed</source>
      <translation>已确认</translation>
    </message>
    <message>
      <source>Why this one: {reason}</source>
      <translation>入选原因：{reason}</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>答复</translation>
    </message>
    <message>
      <source>There are no labels yet. The lead adds them in the Project menu.</source>
      <translation>还没有标签。负责人可在“项目”菜单中添加。</translation>
    </message>
    <message>
      <source>The queue is empty</source>
      <translation>队列已空</translation>
    </message>
    <message>
      <source>Sentences wait here until they are confirmed. Skipped ones are under Records.</source>
      <translation>待确认的句子会排在这里。跳过的句子可在“病历”中找到。</translation>
    </message>
    <message>
      <source>These sentences are identical to confirmed ones.</source>
      <translation>这些句子与已确认的句子完全相同。</translation>
    </message>
    <message>
      <source>Confirm repeats ({count:,})…</source>
      <translation>确认重复句（{count:,}）…</translation>
    </message>
    <message>
      <source>All records</source>
      <translation>全部病历</translation>
    </message>
    <message>
      <source>Unfinished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Finished</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>With a question</source>
      <translation>有提问的</translation>
    </message>
    <message>
      <source>With a skipped sentence</source>
      <translation>有跳过句子的</translation>
    </message>
    <message>
      <source>Assigned to me</source>
      <translation>分配给我的</translation>
    </message>
    <message>
      <source>No record matches.</source>
      <translation>没有符合条件的病历。</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Find a record by name</source>
      <translation>按名称查找病历</translation>
    </message>
    <message>
      <source>Model {number}, trained on {count:,} sentences</source>
      <translation>模型 {number}，已学习 {count:,} 句</translation>
    </message>
    <message>
      <source>Stopping…</source>
      <translation>正在停止…</translation>
    </message>
    <message>
      <source>No model yet</source>
      <translation>尚无模型</translation>
    </message>
    <message>
      <source>{confirmed:,} of {count:,} sentences confirmed</source>
      <translation>已确认 {confirmed:,} / {count:,} 句</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>正在启动…</translation>
    </message>
    <message>
      <source>Retrain</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
  </context>
</TS>
