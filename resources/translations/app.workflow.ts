<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>The label {label} no longer exists. Choose another.</source>
      <translation>标签 {label} 已不存在，请另选一个。</translation>
    </message>
    <message>
      <source>A label needs a name. Type one.</source>
      <translation>标签需要名称，请输入。</translation>
    </message>
    <message>
      <source>“{id}” cannot be a label's id. Use only the letters A to Z, digits, _ and -.</source>
      <translation>“{id}”不能用作标签标识。只能使用英文字母、数字、_ 和 -。</translation>
    </message>
    <message>
      <source>“{colour}” is not a colour. Write one like #56b4e9.</source>
      <translation>“{colour}”不是颜色。请写成 #56b4e9 的形式。</translation>
    </message>
    <message>
      <source>“{key}” cannot be a label's key. Choose one of {keys}.</source>
      <translation>“{key}”不能用作标签的快捷键。请从 {keys} 中选择。</translation>
    </message>
    <message>
      <source>The label “{label}” already has that name or id. Choose another, or merge them.</source>
      <translation>标签“{label}”已使用该名称或标识。请换一个，或合并这两个标签。</translation>
    </message>
    <message>
      <source>The key {key} belongs to “{label}”. Choose another.</source>
      <translation>快捷键 {key} 已用于“{label}”，请另选一个。</translation>
    </message>
    <message>
      <source>Each attribute needs a name of its own and at least one value.</source>
      <translation>每个属性都需要不重复的名称和至少一个取值。</translation>
    </message>
    <message>
      <source>The project has no annotator called “{name}”. Choose one of: {known}.</source>
      <translation>项目中没有名为“{name}”的标注员。可选：{known}。</translation>
    </message>
    <message>
      <source>An annotator needs a name. Type one.</source>
      <translation>标注员需要姓名，请输入。</translation>
    </message>
    <message>
      <source>A label may have only name, colour, key, guideline and lines like attributes.Assertion = ["present", "absent"].</source>
      <translation>标签只能包含 name、colour、key、guideline，以及形如 attributes.Assertion = ["present", "absent"] 的行。</translation>
    </message>
    <message>
      <source>“{name}” is neither a label preset nor a file. The presets are: {known}.</source>
      <translation>“{name}”既不是预设标签集，也不是文件。预设有：{known}。</translation>
    </message>
    <message>
      <source>{file} is not a label file: {cause}. Write a [LabelId] line for each label, followed by name = "…".</source>
      <translation>{file} 不是标签文件：{cause}。请为每个标签写一行 [LabelId]，其后写 name = "…"。</translation>
    </message>
    <message>
      <source>{file}, [{id}]: {cause}</source>
      <translation>{file}，[{id}]：{cause}</translation>
    </message>
    <message>
      <source>{project} already exists, and was left as it is. Open it, or choose another name.</source>
      <translation>{project} 已存在，未作改动。请打开它，或换一个名称。</translation>
    </message>
    <message>
      <source>There is no project at {project}. Check the name, or create one with `cner init`.</source>
      <translation>{project} 处没有项目。请检查名称，或用 `cner init` 新建。</translation>
    </message>
    <message>
      <source>{project} was saved by a newer version of CNER Annotator, and is unchanged. Update the program to open it.</source>
      <translation>{project} 由更新版本的 CNER Annotator 保存，未作改动。请升级程序后再打开。</translation>
    </message>
    <message>
      <source>{project} cannot be created: {cause}. Choose a folder that you can write to.</source>
      <translation>无法创建 {project}：{cause}。请选择可写入的文件夹。</translation>
    </message>
    <message>
      <source>That step was left as it is, because later work depends on it or has changed it. Correct it by hand.</source>
      <translation>之后的工作依赖或修改了这一步，因此它保持不变。请手动修正。</translation>
    </message>
    <message>
      <source>Moving entities to the new label</source>
      <translation>正在把实体移到新标签</translation>
    </message>
    <message>
      <source>“{label}” is on {count} entities, so it was kept. Merge it into another label instead.</source>
      <translation>有 {count} 个实体使用“{label}”，因此未删除。请改为合并到其他标签。</translation>
    </message>
    <message>
      <source>{count} entities have {attribute} = {value}, so nothing was saved. Keep that value, or change those entities first.</source>
      <translation>有 {count} 个实体的 {attribute} 为 {value}，因此未保存。请保留该取值，或先修改这些实体。</translation>
    </message>
  </context>
</TS>
