<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>The disk that holds {folder} is too full for a backup. Free some space.</source>
      <translation>{folder} 所在的磁盘空间不足，无法备份。请清理磁盘。</translation>
    </message>
    <message>
      <source>{project} is damaged, so it was not backed up. Restore an earlier backup in the window, or with `cner restore`.</source>
      <translation>{project} 已损坏，因此没有备份。请通过“文件 › 从备份恢复”或 `cner restore` 恢复较早的备份。</translation>
    </message>
    <message>
      <source>The file is damaged: {detail}</source>
      <translation>文件已损坏：{detail}</translation>
    </message>
    <message>
      <source>Rows of {table} refer to {parent} that are missing.</source>
      <translation>{table} 表引用了 {parent} 表中不存在的数据。</translation>
    </message>
    <message>
      <source>{table} holds a value that cannot be read.</source>
      <translation>{table} 表中有无法读取的值。</translation>
    </message>
    <message>
      <source>Checking the file</source>
      <translation>正在检查文件</translation>
    </message>
    <message>
      <source>Checking the records</source>
      <translation>正在检查病历</translation>
    </message>
    <message>
      <source>{path} is on a network drive, where a dropped connection or a second user can damage it. Move it to this computer's own disk. To work as a team, give each annotator a pack or use a shared server.</source>
      <translation>{path} 位于网络驱动器上，网络中断或多人同时使用都可能损坏项目。请把它移到本机磁盘。团队协作时，请给每位标注员发任务包，或使用共享服务器。</translation>
    </message>
    <message>
      <source>Restored {project} from {backup}
What it held before is kept in {kept}</source>
      <translation>已从 {backup} 恢复 {project}
恢复前的内容保存在 {kept}</translation>
    </message>
    <message>
      <source>Restored {project} from {backup}</source>
      <translation>已从 {backup} 恢复 {project}</translation>
    </message>
    <message>
      <source>A project on a server has no backup folder. Name the backup file.</source>
      <translation>服务器上的项目没有备份文件夹。请指定备份文件。</translation>
    </message>
    <message>
      <source>{file} already exists. Choose a new name for the backup.</source>
      <translation>{file} 已存在。请为备份另取一个名称。</translation>
    </message>
    <message>
      <source>Record {record}: {problem}</source>
      <translation>病历 {record}：{problem}</translation>
    </message>
    <message>
      <source>a row of {table} at {start}-{end} lies outside the text.</source>
      <translation>{table} 表中位于 {start}-{end} 的一行超出了文本范围。</translation>
    </message>
    <message>
      <source>the text at {start}-{end} has changed since it was imported.</source>
      <translation>{start}-{end} 处的文本在导入后被改动过。</translation>
    </message>
    <message>
      <source>its sentences overlap or leave out text at {offset}.</source>
      <translation>句子在 {offset} 处重叠或遗漏了文本。</translation>
    </message>
    <message>
      <source>the sentence at {start}-{end} disagrees with its confirmations.</source>
      <translation>{start}-{end} 处句子的状态与确认记录不符。</translation>
    </message>
    <message>
      <source>a row of {table} at {start}-{end} has fragments that are out of order or touch.</source>
      <translation>{table} 表中位于 {start}-{end} 的一行，片段顺序有误或彼此相接。</translation>
    </message>
    <message>
      <source>{folder} holds no usable backup. Name the backup file to restore.</source>
      <translation>{folder} 中没有可用的备份。请指定要恢复的备份文件。</translation>
    </message>
    <message>
      <source>{file} is the project itself. Choose one of its backups.</source>
      <translation>{file} 是项目本身。请选择它的某个备份。</translation>
    </message>
    <message>
      <source>There is no backup at {file}. Check the name.</source>
      <translation>找不到备份 {file}。请检查文件名。</translation>
    </message>
    <message>
      <source>{file} is damaged or is no backup, so nothing was restored. Choose another backup.</source>
      <translation>{file} 已损坏或不是备份，未做任何恢复。请选择其他备份。</translation>
    </message>
    <message>
      <source>Copying the project</source>
      <translation>正在复制项目</translation>
    </message>
    <message>
      <source>{file} cannot be written: {cause}. Nothing was changed. Check that the folder can be written to and that its disk has room.</source>
      <translation>无法写入 {file}：{cause}。未做任何更改。请确认文件夹可写，且磁盘有剩余空间。</translation>
    </message>
    <message>
      <source>{project} is open in another window. Use that window, or close it first. For several people at once, use packs or a shared server.</source>
      <translation>{project} 已在另一个窗口中打开。请使用那个窗口，或先关闭它。多人同时标注请使用任务包或共享服务器。</translation>
    </message>
  </context>
</TS>
