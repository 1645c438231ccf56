<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Assertion</source>
      <translation>断言</translation>
    </message>
    <message>
      <source>present</source>
      <translation>肯定</translation>
    </message>
    <message>
      <source>absent</source>
      <translation>否定</translation>
    </message>
    <message>
      <source>possible</source>
      <translation>可能</translation>
    </message>
    <message>
      <source>conditional</source>
      <translation>条件</translation>
    </message>
    <message>
      <source>family</source>
      <translation>家族</translation>
    </message>
    <message>
      <source>dict</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>seen</source>
      <translation>同词</translation>
    </message>
    <message>
      <source>same</source>
      <translation>同句</translation>
    </message>
    <message>
      <source>file</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>check</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>Model's suggestion</source>
      <translation>模型建议</translation>
    </message>
    <message>
      <source>Suggested by the dictionary</source>
      <translation>来自词典的建议</translation>
    </message>
    <message>
      <source>Suggested: labelled so elsewhere</source>
      <translation>建议：别处已这样标注</translation>
    </message>
    <message>
      <source>Suggested: an identical sentence</source>
      <translation>建议：相同的句子已这样确认</translation>
    </message>
    <message>
      <source>Suggested by an imported file</source>
      <translation>来自导入文件的建议</translation>
    </message>
    <message>
      <source>Sent back to be checked again</source>
      <translation>退回复核</translation>
    </message>
    <message>
      <source>Accepted from a suggestion</source>
      <translation>由建议接受而来</translation>
    </message>
    <message>
      <source>{origin}, {share} sure</source>
      <translation>{origin}，置信度 {share}</translation>
    </message>
    <message>
      <source>Marked directly</source>
      <translation>直接标注</translation>
    </message>
    <message>
      <source>Imported</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Accepted from model {number}</source>
      <translation>接受自模型 {number} 的建议</translation>
    </message>
    <message>
      <source>Accepted from the model</source>
      <translation>由模型建议接受而来</translation>
    </message>
    <message>
      <source>Click an entity or a suggestion first, or press Tab.</source>
      <translation>请先点击一个实体或建议，或按 Tab 键。</translation>
    </message>
    <message>
      <source>“{words}” will not be suggested to you again.</source>
      <translation>以后不再向你建议“{words}”。</translation>
    </message>
    <message>
      <source>Ctrl+click the entities to join, or pick one and select more.</source>
      <translation>请按住 Ctrl 点击要合并的实体，或先选中一个实体再选择文字。</translation>
    </message>
    <message>
      <source>Put the caret inside an entity, where it should be split.</source>
      <translation>请把光标放在实体内要拆分的位置。</translation>
    </message>
    <message>
      <source>Nothing would be left of the entity. Press Delete to remove it.</source>
      <translation>这样会去掉整个实体。如要删除，请按 Delete 键。</translation>
    </message>
    <message>
      <source>Select some characters first, then press the label's key.</source>
      <translation>请先选择文字，再按标签键。</translation>
    </message>
    <message>
      <source>This label has no such attribute.</source>
      <translation>这个标签没有该属性。</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Entity</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>View</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Project</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Team</source>
      <translation>团队</translation>
    </message>
    <message>
      <source>Help</source>
      <translation>帮助</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Attribute</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>No unconfirmed sentence follows in the listed records.</source>
      <translation>列表中后面的病历已没有未确认的句子。</translation>
    </message>
    <message>
      <source>The queue has nothing more for you.</source>
      <translation>队列中已没有你的句子。</translation>
    </message>
    <message>
      <source>This record's sentences have just been changed elsewhere.</source>
      <translation>这份病历的分句刚在别处被修改。</translation>
    </message>
    <message>
      <source>No suggestion is left in this sentence. Enter confirms it.</source>
      <translation>本句已没有待处理的建议。按 Enter 确认。</translation>
    </message>
    <message>
      <source>Sentences of this record that have not been on the screen: {count}. Confirm them too, with their suggestions?</source>
      <translation>这份病历还有 {count} 句没有在屏幕上显示过。要连同其中的建议一起确认吗？</translation>
    </message>
    <message>
      <source>Confirm repeats</source>
      <translation>确认重复句</translation>
    </message>
    <message>
      <source>Sentences identical to confirmed ones: {count}. Confirm them with the same entities and attributes? You can undo it.</source>
      <translation>有 {count} 句与已确认的句子完全相同。要按相同的实体和属性确认它们吗？此操作可以撤销。</translation>
    </message>
    <message>
      <source>What would you like to ask about this sentence?</source>
      <translation>关于这句话，你想问什么？</translation>
    </message>
    <message>
      <source>Confirm the record</source>
      <translation>确认病历</translation>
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
      <source>Ask the lead</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>答复</translation>
    </message>
    <message>
      <source>Your answer:</source>
      <translation>你的答复：</translation>
    </message>
    <message>
      <source>No unconfirmed sentence repeats a confirmed one.</source>
      <translation>没有与已确认句子相同的未确认句子。</translation>
    </message>
    <message>
      <source>There is nothing to undo.</source>
      <translation>没有可撤销的操作。</translation>
    </message>
    <message>
      <source>There is nothing to redo.</source>
      <translation>没有可重做的操作。</translation>
    </message>
    <message>
      <source>Reading the record</source>
      <translation>正在读取病历</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Mouse</source>
      <translation>鼠标</translation>
    </message>
    <message>
      <source>Keys and mouse</source>
      <translation>键盘和鼠标</translation>
    </message>
    <message>
      <source>Caret</source>
      <translation>光标</translation>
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
      <source>While labelling</source>
      <translation>标注时</translation>
    </message>
    <message>
      <source>Everything else</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Select characters</source>
      <translation>选择文字</translation>
    </message>
    <message>
      <source>Add a fragment</source>
      <translation>添加片段</translation>
    </message>
    <message>
      <source>Pick an entity; again for the next</source>
      <translation>选中实体；再点切换重叠的实体</translation>
    </message>
    <message>
      <source>Take an entity as a fragment</source>
      <translation>把实体取作片段</translation>
    </message>
    <message>
      <source>Select a word or character</source>
      <translation>选择一个词或字</translation>
    </message>
    <message>
      <source>Move a boundary</source>
      <translation>移动边界</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Select while moving</source>
      <translation>边移动边选择</translation>
    </message>
    <message>
      <source>Drag</source>
      <translation>拖动</translation>
    </message>
    <message>
      <source>Ctrl+drag</source>
      <translation>Ctrl+拖动</translation>
    </message>
    <message>
      <source>Click</source>
      <translation>单击</translation>
    </message>
    <message>
      <source>Ctrl+click</source>
      <translation>Ctrl+单击</translation>
    </message>
    <message>
      <source>Double-click</source>
      <translation>双击</translation>
    </message>
    <message>
      <source>Drag its bar's end</source>
      <translation>拖动横线两端</translation>
    </message>
    <message>
      <source>Ctrl+wheel</source>
      <translation>Ctrl+滚轮</translation>
    </message>
    <message>
      <source>Put the caret where the second sentence should begin.</source>
      <translation>请把光标放在第二句应当开始的位置。</translation>
    </message>
    <message>
      <source>{name} is working on this sentence too.</source>
      <translation>{name} 也在标注这句话。</translation>
    </message>
    <message>
      <source>Queue</source>
      <translation>队列</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Enter goes to the sentence that the model most needs.</source>
      <translation>按 Enter 转到模型最需要的句子。</translation>
    </message>
    <message>
      <source>Enter goes down the record.</source>
      <translation>按 Enter 沿病历逐句向下。</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一个</translation>
    </message>
    <message>
      <source>This record has no text</source>
      <translation>这份病历没有文字</translation>
    </message>
    <message>
      <source>There is nothing to label.</source>
      <translation>没有可标注的内容。</translation>
    </message>
    <message>
      <source>Drop text files, Word files, spreadsheets or a corpus folder on this window.</source>
      <translation>把文本文件、Word 文件、表格或语料文件夹拖到本窗口即可导入。</translation>
    </message>
    <message>
      <source>Import records…</source>
      <translation>导入病历…</translation>
    </message>
    <message>
      <source>No records yet</source>
      <translation>还没有病历</translation>
    </message>
    <message>
      <source>Ask the lead to import some.</source>
      <translation>请负责人导入病历。</translation>
    </message>
  </context>
</TS>
