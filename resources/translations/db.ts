<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>A project on a server needs the PostgreSQL driver. In the program folder, run: pip install ".[postgres]"</source>
      <translation>打开服务器上的项目需要 PostgreSQL 驱动。请在程序文件夹中运行：pip install ".[postgres]"</translation>
    </message>
    <message>
      <source>{project} is not a CNER Annotator project. Choose a project, or create a new one and import your records into it. If it was a project, restore a backup.</source>
      <translation>{project} 不是 CNER Annotator 项目。请选择一个项目，或新建项目后导入病历。如果它原本是项目，请从备份恢复。</translation>
    </message>
    <message>
      <source>{project} cannot be written: the file or its folder is read-only or has gone. Nothing was changed. Copy the project to a folder that you can write to.</source>
      <translation>无法写入 {project}：文件或所在文件夹是只读的，或已不存在。未作任何更改。请把项目复制到可写入的文件夹。</translation>
    </message>
    <message>
      <source>{project} is busy with someone else's long change. Nothing was changed. Try again in a moment.</source>
      <translation>{project} 正在处理其他人的耗时操作。未作任何更改，请稍后再试。</translation>
    </message>
    <message>
      <source>The server refused to change {project}: {cause}. Nothing was changed. Ask its administrator.</source>
      <translation>服务器拒绝更改 {project}：{cause}。未作任何更改，请联系服务器管理员。</translation>
    </message>
    <message>
      <source>No connection to {project}: {cause}. Confirmed work is safe. Check the network, the address and the password, and repeat the last action.</source>
      <translation>无法连接 {project}：{cause}。已确认的工作不会丢失。请检查网络、地址和密码，再重复刚才的操作。</translation>
    </message>
    <message>
      <source>{project} is locked by another program or a long import. Nothing was changed. Wait for it to finish, or close it, and try again.</source>
      <translation>{project} 被其他程序或耗时的导入占用。未作任何更改。请等它结束或将其关闭后再试。</translation>
    </message>
    <message>
      <source>The disk that holds {project} is full. Earlier work is safe. Free some space and repeat the last action.</source>
      <translation>{project} 所在的磁盘已满。此前的工作不会丢失。请腾出空间，再重复刚才的操作。</translation>
    </message>
    <message>
      <source>The drive that holds {project} failed to read or write. Earlier work is safe. Check that it is connected and has free space, and repeat the last action.</source>
      <translation>{project} 所在的磁盘读写失败。此前的工作不会丢失。请确认磁盘已连接且有剩余空间，再重复刚才的操作。</translation>
    </message>
    <message>
      <source>{project} is damaged. Restore a backup in the window, or with `cner restore`.</source>
      <translation>{project} 已损坏。请在窗口中或用 `cner restore` 从备份恢复。</translation>
    </message>
    <message>
      <source>That server address cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @ in the password.</source>
      <translation>无法识别该服务器地址。请写成 postgresql://用户:密码@主机:端口/数据库，密码中的 @ 写作 %40。</translation>
    </message>
  </context>
</TS>
