<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Blind</source>
      <translation>盲标</translation>
    </message>
    <message>
      <source>Assisted</source>
      <translation>有建议</translation>
    </message>
    <message>
      <source>Imported</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>No such record is both unfinished and unassigned. Import more, or take some back.</source>
      <translation>没有既未完成又未分配的病历。请导入更多病历，或收回一些。</translation>
    </message>
    <message>
      <source>Choose at least one person.</source>
      <translation>请至少选择一人。</translation>
    </message>
    <message>
      <source>Double labelling needs two people. Choose another, or a share of 0.</source>
      <translation>双人标注需要两个人。请再选一人，或把比例设为 0。</translation>
    </message>
    <message>
      <source>No such record has been finished by one other person alone. Choose other people or records.</source>
      <translation>没有由另一人独自完成的病历。请改选人员或病历。</translation>
    </message>
    <message>
      <source>Records: {records}. Of these, for two people: {doubled}.</source>
      <translation>共 {records} 份病历，其中 {doubled} 份由两人标注。</translation>
    </message>
    <message>
      <source>Only a record that nobody has begun can go to two people.</source>
      <translation>只有尚无人开始标注的病历才能分给两个人。</translation>
    </message>
    <message>
      <source>Comparing versions</source>
      <translation>正在比较各人的版本</translation>
    </message>
    <message>
      <source>{project} already holds something, and was left as it is. Choose a new file or an empty database.</source>
      <translation>{project} 已有内容，未作改动。请选择新文件或空数据库。</translation>
    </message>
    <message>
      <source>The server cannot store some text in the table “{table}”, so nothing was copied. Its database must use UTF8, and no text may hold the character U+0000.</source>
      <translation>服务器无法保存表“{table}”中的某些文字，因此未复制任何内容。数据库须使用 UTF8 编码，且文字中不能含有字符 U+0000。</translation>
    </message>
    <message>
      <source>Copying the project</source>
      <translation>正在复制项目</translation>
    </message>
    <message>
      <source>Someone has changed this sentence since you opened it. Look at it again.</source>
      <translation>打开之后，有人改动了这个句子。请重新查看。</translation>
    </message>
    <message>
      <source>by hand</source>
      <translation>手动标注</translation>
    </message>
    <message>
      <source>from a file</source>
      <translation>从文件导入</translation>
    </message>
    <message>
      <source>from an imported suggestion</source>
      <translation>采纳导入的建议</translation>
    </message>
    <message>
      <source>from the model's suggestion</source>
      <translation>采纳模型的建议</translation>
    </message>
    <message>
      <source>from the dictionary</source>
      <translation>采纳词典的建议</translation>
    </message>
    <message>
      <source>from the same words elsewhere</source>
      <translation>沿用别处相同词语的标注</translation>
    </message>
    <message>
      <source>from an identical sentence</source>
      <translation>沿用相同句子的标注</translation>
    </message>
    <message>
      <source>from the version that was sent back</source>
      <translation>沿用被退回的版本</translation>
    </message>
    <message>
      <source>Undo: {what}</source>
      <translation>撤销：{what}</translation>
    </message>
    <message>
      <source>Redo: {what}</source>
      <translation>重做：{what}</translation>
    </message>
    <message>
      <source>Marked “{words}” as {label}, {how}</source>
      <translation>将“{words}”标为{label}（{how}）</translation>
    </message>
    <message>
      <source>Adjudicated “{words}” as {label}</source>
      <translation>将“{words}”裁定为{label}</translation>
    </message>
    <message>
      <source>Took “{words}” as {label} from a colleague's version</source>
      <translation>沿用同事的版本，将“{words}”标为{label}</translation>
    </message>
    <message>
      <source>Wrote the note “{note}”</source>
      <translation>写下备注“{note}”</translation>
    </message>
    <message>
      <source>Changed the label from {old} to {new}</source>
      <translation>将标签由{old}改为{new}</translation>
    </message>
    <message>
      <source>Changed “{old}” to “{new}”</source>
      <translation>将“{old}”改为“{new}”</translation>
    </message>
    <message>
      <source>Confirmed the sentence</source>
      <translation>确认了句子</translation>
    </message>
    <message>
      <source>Removed the note</source>
      <translation>删除了备注</translation>
    </message>
    <message>
      <source>Set {attribute} to {value}</source>
      <translation>将{attribute}设为{value}</translation>
    </message>
    <message>
      <source>Reopened the sentence</source>
      <translation>取消了句子的确认</translation>
    </message>
    <message>
      <source>Deleted it</source>
      <translation>删除了实体</translation>
    </message>
    <message>
      <source>Unset {attribute}</source>
      <translation>清除了{attribute}</translation>
    </message>
    <message>
      <source>Restored it</source>
      <translation>恢复了实体</translation>
    </message>
    <message>
      <source>{file} from {name}. Sentences changed: {sentences}. New questions: {questions}.</source>
      <translation>{name} 的 {file}：{sentences} 个句子有变动，{questions} 条新提问。</translation>
    </message>
    <message>
      <source>{file} is a whole project, not a pack, and was left as it is. Choose another file.</source>
      <translation>{file} 是完整的项目，不是任务包，未作改动。请选择其他文件。</translation>
    </message>
    <message>
      <source>{file} is a pack of another project, and was left as it is. Open the project that it was made from.</source>
      <translation>{file} 是另一个项目的任务包，未作改动。请打开生成它的那个项目。</translation>
    </message>
    <message>
      <source>Records removed from the project, whose work was left out: {count}. Refresh the pack to remove them there too.</source>
      <translation>有 {count} 份病历已从项目中移除，其标注未合并。更新任务包即可从包中一并移除。</translation>
    </message>
    <message>
      <source>Conflict in {record} at {start}-{end}. Every version was kept for adjudication.</source>
      <translation>{record} 的 {start}-{end} 处有冲突。各版本均已保留，等待裁定。</translation>
    </message>
    <message>
      <source>Packing records</source>
      <translation>正在打包病历</translation>
    </message>
    <message>
      <source>This file is one annotator's pack. Do that in the main project, then merge and refresh the pack.</source>
      <translation>此文件是一位标注员的任务包。请在主项目中进行此操作，再合并并更新任务包。</translation>
    </message>
    <message>
      <source>{name} is no longer in the project. Merge {file} first.</source>
      <translation>项目中已没有 {name}。请先合并 {file}。</translation>
    </message>
    <message>
      <source>{file} is a folder. Name the pack's file, such as an.cner.</source>
      <translation>{file} 是文件夹。请给出任务包的文件名，如 an.cner。</translation>
    </message>
    <message>
      <source>{file} is the pack of {owner}, and was left as it is. Choose another file for {name}.</source>
      <translation>{file} 是 {owner} 的任务包，未作改动。请为 {name} 另选文件。</translation>
    </message>
    <message>
      <source>{file} does not exist yet. Say whose pack it is to be.</source>
      <translation>{file} 尚不存在。请指明这是谁的任务包。</translation>
    </message>
    <message>
      <source>{name} has no records to pack. Assign some first.</source>
      <translation>{name} 没有可打包的病历。请先分配。</translation>
    </message>
    <message>
      <source>Refreshed {file} for {name}. Records: {records}.</source>
      <translation>已为 {name} 更新 {file}，共 {records} 份病历。</translation>
    </message>
    <message>
      <source>Wrote {file} for {name}. Records: {records}.</source>
      <translation>已为 {name} 生成 {file}，共 {records} 份病历。</translation>
    </message>
    <message>
      <source>Sentences with unmerged work, all kept: {count}.</source>
      <translation>{count} 个句子的标注尚未合并，均已保留。</translation>
    </message>
    <message>
      <source>The project has no model yet, so the pack has none.</source>
      <translation>项目还没有模型，因此任务包中也没有。</translation>
    </message>
    <message>
      <source>Carrying over the pack's work</source>
      <translation>正在转入任务包中的标注</translation>
    </message>
    <message>
      <source>Type a name of 1 to {most} characters.</source>
      <translation>请输入 1 至 {most} 个字符的姓名。</translation>
    </message>
    <message>
      <source>A project needs a lead. Make someone else a lead first.</source>
      <translation>项目必须有负责人。请先把另一人设为负责人。</translation>
    </message>
    <message>
      <source>{name} has work, assignments or a pack in this project, so the name stays. You can take back their unfinished records instead.</source>
      <translation>{name} 在本项目中已有标注、任务或任务包，因此不能移除。可以改为收回其未完成的病历。</translation>
    </message>
    <message>
      <source>“{name}” is in the project already. Type another name.</source>
      <translation>项目中已有“{name}”。请换一个姓名。</translation>
    </message>
  </context>
</TS>
