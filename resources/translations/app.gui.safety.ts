<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Backing up…</source>
      <translation>正在备份…</translation>
    </message>
    <message>
      <source>Checking the project…</source>
      <translation>正在检查项目…</translation>
    </message>
    <message>
      <source>Back up now</source>
      <translation>立即备份</translation>
    </message>
    <message>
      <source>Back up to another folder…</source>
      <translation>备份到其他文件夹…</translation>
    </message>
    <message>
      <source>Restore a backup…</source>
      <translation>从备份恢复…</translation>
    </message>
    <message>
      <source>Check the project</source>
      <translation>检查项目</translation>
    </message>
    <message>
      <source>Backed up to {file}</source>
      <translation>已备份到 {file}</translation>
    </message>
    <message>
      <source>Folder for the backup</source>
      <translation>选择存放备份的文件夹</translation>
    </message>
    <message>
      <source>The project is sound: the check found no problem.</source>
      <translation>项目完好，检查未发现问题。</translation>
    </message>
    <message>
      <source>The project did not pass the check.

{problems}

Where no other remedy is given, restore a backup.</source>
      <translation>项目未通过检查。

{problems}

如上面没有给出其他解决办法，请从备份恢复。</translation>
    </message>
    <message>
      <source>Something unexpected went wrong, and the last action may not have been done. Everything before it is saved.

If it happens again, restart the program and send this log to whoever maintains it. The log holds no record text.
{log}</source>
      <translation>发生了意外错误，最后一步操作可能没有完成。此前的工作均已保存。

如果再次出现，请重启程序，并把以下日志发给维护人员。日志不含病历文本。
{log}</translation>
    </message>
    <message>
      <source>Show the log</source>
      <translation>查看日志</translation>
    </message>
    <message>
      <source>The project “{name}” will go back to the moment that you choose. What it holds now is kept beside the backups.</source>
      <translation>“{name}”将回到所选时刻的状态。当前内容会另存到备份文件夹中。</translation>
    </message>
    <message>
      <source>This project has no backups yet. If you kept one elsewhere, choose its file.</source>
      <translation>此项目还没有备份。如果在别处存有备份，请选择该文件。</translation>
    </message>
    <message>
      <source>Automatic backup</source>
      <translation>自动备份</translation>
    </message>
    <message>
      <source>Backup on request</source>
      <translation>手动备份</translation>
    </message>
    <message>
      <source>Before an update</source>
      <translation>升级前</translation>
    </message>
    <message>
      <source>Before a restore</source>
      <translation>恢复前</translation>
    </message>
    <message>
      <source>Restore a backup</source>
      <translation>从备份恢复</translation>
    </message>
    <message>
      <source>Another file…</source>
      <translation>选择其他文件…</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Projects (*.cner);;All files (*)</source>
      <translation>项目 (*.cner);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Taken at</source>
      <translation>备份时间</translation>
    </message>
    <message>
      <source>Occasion</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
  </context>
</TS>
