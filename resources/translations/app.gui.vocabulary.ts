<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Search…</source>
      <translation>搜索…</translation>
    </message>
    <message>
      <source>Terms never suggested…</source>
      <translation>不再建议的词…</translation>
    </message>
    <message>
      <source>Labels and guideline…</source>
      <translation>标签与标注规范…</translation>
    </message>
    <message>
      <source>Attribute cues…</source>
      <translation>属性提示词…</translation>
    </message>
    <message>
      <source>Send sentences back…</source>
      <translation>退回句子复核…</translation>
    </message>
    <message>
      <source>Attribute cues</source>
      <translation>属性提示词</translation>
    </message>
    <message>
      <source>The nearest of these words in the same clause proposes a value for an entity. Separate words with commas.</source>
      <translation>同一分句中离实体最近的提示词，决定建议的属性值。多个词用逗号分隔。</translation>
    </message>
    <message>
      <source>No label has an attribute yet. Add one under Labels and guideline.</source>
      <translation>还没有带属性的标签。请在“标签与标注规范”中添加。</translation>
    </message>
    <message>
      <source>Restore defaults</source>
      <translation>恢复默认</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Proposes</source>
      <translation>建议的值</translation>
    </message>
    <message>
      <source>Words before the entity</source>
      <translation>实体之前的词</translation>
    </message>
    <message>
      <source>Words after the entity</source>
      <translation>实体之后的词</translation>
    </message>
    <message>
      <source>nothing (ends earlier cues)</source>
      <translation>不取值（终止前面的提示词）</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>inside {label}</source>
      <translation>在{label}之内</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>In context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Confirmed</source>
      <translation>已确认</translation>
    </message>
    <message>
      <source>Unconfirmed</source>
      <translation>未确认</translation>
    </message>
    <message>
      <source>This label has changes that are not saved.</source>
      <translation>此标签的修改尚未保存。</translation>
    </message>
    <message>
      <source>Move this label's entities ({count}) to the label below, and remove it.
Undo takes this back.</source>
      <translation>把此标签的实体（{count} 个）移到下面的标签，并删除此标签。
此操作可以撤销。</translation>
    </message>
    <message>
      <source>Labels and guideline</source>
      <translation>标签与标注规范</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Merge into…</source>
      <translation>合并到…</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Merge labels</source>
      <translation>合并标签</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃修改</translation>
    </message>
    <message>
      <source>Label {number}</source>
      <translation>标签 {number}</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>What belongs under this label, with examples.</source>
      <translation>写明哪些内容属于此标签，并举例。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Used in exported files.</source>
      <translation>用于导出的文件。</translation>
    </message>
    <message>
      <source>Id</source>
      <translation>标识</translation>
    </message>
    <message>
      <source>Other…</source>
      <translation>其他…</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>颜色</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Guideline</source>
      <translation>标注规范</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Attribute</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Values, separated by commas</source>
      <translation>取值（用逗号分隔）</translation>
    </message>
    <message>
      <source>A term comes here when you choose never to have a suggestion again.</source>
      <translation>对某条建议选择“不再建议”后，该词会列在这里。</translation>
    </message>
    <message>
      <source>Terms never suggested</source>
      <translation>不再建议的词</translation>
    </message>
    <message>
      <source>Suggest again</source>
      <translation>恢复建议</translation>
    </message>
    <message>
      <source>Send back for re-checking</source>
      <translation>退回复核</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Find all</source>
      <translation>查找全部</translation>
    </message>
    <message>
      <source>Label ticked</source>
      <translation>标注所选</translation>
    </message>
    <message>
      <source>Send back for re-checking…</source>
      <translation>退回复核…</translation>
    </message>
    <message>
      <source>Any state</source>
      <translation>全部状态</translation>
    </message>
    <message>
      <source>Any label</source>
      <translation>全部标签</translation>
    </message>
    <message>
      <source>Not labelled</source>
      <translation>未标注</translation>
    </message>
    <message>
      <source>Type a word or a single character, or choose a label or a state.</source>
      <translation>输入词语或单个字，或选择标签、状态。</translation>
    </message>
    <message>
      <source>What should be checked?</source>
      <translation>需要复核什么？</translation>
    </message>
    <message>
      <source>Words to find</source>
      <translation>要查找的文字</translation>
    </message>
    <message>
      <source>Hits so far: {found}. Ticked: {ticked}.</source>
      <translation>目前找到 {found} 处，已选 {ticked} 处。</translation>
    </message>
    <message>
      <source>Hits: {found}. Ticked: {ticked}. Double-click one to open it.</source>
      <translation>共 {found} 处，已选 {ticked} 处。双击可打开。</translation>
    </message>
    <message>
      <source>Nothing found.</source>
      <translation>没有找到。</translation>
    </message>
    <message>
      <source>Done. Undo takes back all of it.</source>
      <translation>已完成。撤销一次即可全部还原。</translation>
    </message>
  </context>
</TS>
