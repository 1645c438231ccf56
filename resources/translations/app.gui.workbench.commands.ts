<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Every change is saved at once. Your records never leave the project.</source>
      <translation>每次修改都会立即保存。病历不会离开本项目。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Write a note</source>
      <translation>写备注</translation>
    </message>
    <message>
      <source>History…</source>
      <translation>修改历史…</translation>
    </message>
    <message>
      <source>Confirm the whole record</source>
      <translation>确认整份病历</translation>
    </message>
    <message>
      <source>Confirm repeats…</source>
      <translation>确认重复句…</translation>
    </message>
    <message>
      <source>Ask the lead…</source>
      <translation>向负责人提问…</translation>
    </message>
    <message>
      <source>Answer the question…</source>
      <translation>答复提问…</translation>
    </message>
    <message>
      <source>Remove the question</source>
      <translation>移除提问</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Retrain</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Cancel training</source>
      <translation>取消训练</translation>
    </message>
    <message>
      <source>Keys and mouse</source>
      <translation>键盘和鼠标</translation>
    </message>
    <message>
      <source>About</source>
      <translation>关于</translation>
    </message>
    <message>
      <source>Up a line</source>
      <translation>上移一行</translation>
    </message>
    <message>
      <source>Down a line</source>
      <translation>下移一行</translation>
    </message>
    <message>
      <source>{name}</source>
      <translation>{name}</translation>
    </message>
    <message>
      <source>Back a character</source>
      <translation>前移一字</translation>
    </message>
    <message>
      <source>On a character</source>
      <translation>后移一字</translation>
    </message>
    <message>
      <source>Back a word or clause</source>
      <translation>前移一词或一个分句</translation>
    </message>
    <message>
      <source>On a word or clause</source>
      <translation>后移一词或一个分句</translation>
    </message>
    <message>
      <source>Start of the sentence</source>
      <translation>移到句首</translation>
    </message>
    <message>
      <source>End of the sentence</source>
      <translation>移到句末</translation>
    </message>
    <message>
      <source>Keep as a fragment</source>
      <translation>保留为片段</translation>
    </message>
    <message>
      <source>Pin or unpin a fragment</source>
      <translation>固定或取消固定片段</translation>
    </message>
    <message>
      <source>Select the sentence</source>
      <translation>选择整句</translation>
    </message>
    <message>
      <source>Deselect</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Next entity</source>
      <translation>下一个实体</translation>
    </message>
    <message>
      <source>Previous entity</source>
      <translation>上一个实体</translation>
    </message>
    <message>
      <source>Next suggestion</source>
      <translation>下一条建议</translation>
    </message>
    <message>
      <source>Accept the suggestion</source>
      <translation>接受建议</translation>
    </message>
    <message>
      <source>Delete or reject</source>
      <translation>删除实体或拒绝建议</translation>
    </message>
    <message>
      <source>Never suggest these words</source>
      <translation>不再建议这个词</translation>
    </message>
    <message>
      <source>Reject the sentence's suggestions</source>
      <translation>拒绝本句的全部建议</translation>
    </message>
    <message>
      <source>Use the new model on this sentence</source>
      <translation>对本句使用新模型</translation>
    </message>
    <message>
      <source>Join, or add a fragment</source>
      <translation>合并，或添加片段</translation>
    </message>
    <message>
      <source>Split at the caret</source>
      <translation>在光标处拆分</translation>
    </message>
    <message>
      <source>Remove a fragment</source>
      <translation>去掉片段</translation>
    </message>
    <message>
      <source>Move the start left</source>
      <translation>起点左移</translation>
    </message>
    <message>
      <source>Move the start right</source>
      <translation>起点右移</translation>
    </message>
    <message>
      <source>Move the end left</source>
      <translation>终点左移</translation>
    </message>
    <message>
      <source>Move the end right</source>
      <translation>终点右移</translation>
    </message>
    <message>
      <source>Confirm and go on</source>
      <translation>确认并继续</translation>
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
      <source>Split the sentence at the caret</source>
      <translation>在光标处拆分句子</translation>
    </message>
    <message>
      <source>Merge with the next sentence</source>
      <translation>与下一句合并</translation>
    </message>
    <message>
      <source>Go back</source>
      <translation>返回上一处</translation>
    </message>
    <message>
      <source>Next sentence</source>
      <translation>下一句</translation>
    </message>
    <message>
      <source>Previous sentence</source>
      <translation>上一句</translation>
    </message>
    <message>
      <source>Next record</source>
      <translation>下一份病历</translation>
    </message>
    <message>
      <source>Previous record</source>
      <translation>上一份病历</translation>
    </message>
    <message>
      <source>Zoom {percent}%</source>
      <translation>缩放 {percent}%</translation>
    </message>
    <message>
      <source>Work through the queue</source>
      <translation>按队列标注</translation>
    </message>
    <message>
      <source>Work through the records</source>
      <translation>按病历标注</translation>
    </message>
    <message>
      <source>Find a record</source>
      <translation>查找病历</translation>
    </message>
    <message>
      <source>Hide suggestions (blind)</source>
      <translation>隐藏建议（盲标）</translation>
    </message>
    <message>
      <source>Shade by uncertainty</source>
      <translation>按不确定度着色</translation>
    </message>
    <message>
      <source>Queue and records</source>
      <translation>队列和病历列表</translation>
    </message>
    <message>
      <source>Details and guideline</source>
      <translation>详情和标注规范</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>The deeper the shade, the less sure the model is of that character.</source>
      <translation>底色越深，模型对这个字越没有把握。</translation>
    </message>
    <message>
      <source>The model has nothing to show for this sentence.</source>
      <translation>模型对本句没有可显示的结果。</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Actual size</source>
      <translation>实际大小</translation>
    </message>
  </context>
</TS>
