<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>There is no display to open the window on. Run this on a desktop, or see `cner --help` for what works in a terminal.</source>
      <translation>没有可用的显示器，无法打开窗口。请在桌面环境中运行，或用 `cner --help` 查看终端中可用的命令。</translation>
    </message>
    <message>
      <source>New project…</source>
      <translation>新建项目…</translation>
    </message>
    <message>
      <source>Open a project or pack…</source>
      <translation>打开项目或任务包…</translation>
    </message>
    <message>
      <source>Connect to a server…</source>
      <translation>连接服务器…</translation>
    </message>
    <message>
      <source>Close the project</source>
      <translation>关闭项目</translation>
    </message>
    <message>
      <source>Projects (*.cner);;All files (*)</source>
      <translation>项目 (*.cner);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Open a project</source>
      <translation>打开项目</translation>
    </message>
    <message>
      <source>Restoring…</source>
      <translation>正在恢复…</translation>
    </message>
    <message>
      <source>Restore a backup…</source>
      <translation>从备份恢复…</translation>
    </message>
    <message>
      <source>Preparing the demo…</source>
      <translation>正在准备演示项目…</translation>
    </message>
    <message>
      <source>Add labels later, or let them come with labelled files.</source>
      <translation>可稍后添加标签，也可随已标注的文件一起导入。</translation>
    </message>
    <message>
      <source>Label files (*.toml);;All files (*)</source>
      <translation>标签文件 (*.toml);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Chinese clinical records, with assertions (icrc)</source>
      <translation>中文病历，含否定、可能等属性（icrc）</translation>
    </message>
    <message>
      <source>Chinese clinical records, with body parts (ccks2017)</source>
      <translation>中文病历，含身体部位（ccks2017）</translation>
    </message>
    <message>
      <source>Spanish and English health texts (ehealthkd)</source>
      <translation>西班牙文和英文健康文本（ehealthkd）</translation>
    </message>
    <message>
      <source>Start without labels</source>
      <translation>暂不设置标签</translation>
    </message>
    <message>
      <source>From a label file…</source>
      <translation>从标签文件读取…</translation>
    </message>
    <message>
      <source>New project</source>
      <translation>新建项目</translation>
    </message>
    <message>
      <source>Optional; shown beside your labels in a team</source>
      <translation>选填；团队协作时用于署名</translation>
    </message>
    <message>
      <source>Browse…</source>
      <translation>浏览…</translation>
    </message>
    <message>
      <source>Project name</source>
      <translation>项目名称</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Language of the records</source>
      <translation>病历语言</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>您的姓名</translation>
    </message>
    <message>
      <source>Type a project name that a file can have, without \ / : * ? " &lt; &gt; |</source>
      <translation>请输入可用作文件名的项目名称，不能包含 \ / : * ? " &lt; &gt; |</translation>
    </message>
    <message>
      <source>Choose the folder that will hold the project.</source>
      <translation>请选择存放项目的文件夹。</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>中文</translation>
    </message>
    <message>
      <source>Spanish</source>
      <translation>西班牙文</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英文</translation>
    </message>
    <message>
      <source>Creating the project…</source>
      <translation>正在创建项目…</translation>
    </message>
    <message>
      <source>Create</source>
      <translation>创建</translation>
    </message>
    <message>
      <source>Recent projects</source>
      <translation>最近的项目</translation>
    </message>
    <message>
      <source>Remove from this list</source>
      <translation>从列表中移除</translation>
    </message>
    <message>
      <source>Connect to a server</source>
      <translation>连接服务器</translation>
    </message>
    <message>
      <source>Your lead can give you the address. The password is not saved.</source>
      <translation>地址可向负责人索取。密码不会被保存。</translation>
    </message>
    <message>
      <source>Connect</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Type the server's address.</source>
      <translation>请输入服务器地址。</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>The automatic backup failed. {cause}</source>
      <translation>自动备份失败。{cause}</translation>
    </message>
    <message>
      <source>Opening the project…</source>
      <translation>正在打开项目…</translation>
    </message>
    <message>
      <source>Label clinical records, with a model that learns as you work.</source>
      <translation>标注临床病历，模型边标边学。</translation>
    </message>
    <message>
      <source>Projects that you open will be listed here.
New to this? The demo has fictional records to practise on.</source>
      <translation>打开过的项目会列在这里。
初次使用？可以用演示项目中的虚构病历练习。</translation>
    </message>
    <message>
      <source>Interface language</source>
      <translation>界面语言</translation>
    </message>
    <message>
      <source>Try the demo</source>
      <translation>试用演示项目</translation>
    </message>
  </context>
</TS>
