<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{a} and {b}</source>
      <translation>{a} 与 {b}</translation>
    </message>
    <message>
      <source>Strict F1</source>
      <translation>严格 F1</translation>
    </message>
    <message>
      <source>Relaxed F1</source>
      <translation>宽松 F1</translation>
    </message>
    <message>
      <source>Kappa</source>
      <translation>Kappa</translation>
    </message>
    <message>
      <source>Attribute agreement</source>
      <translation>属性一致率</translation>
    </message>
    <message>
      <source>People</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Entities of each</source>
      <translation>各自的实体数</translation>
    </message>
    <message>
      <source>Agreement</source>
      <translation>一致性</translation>
    </message>
    <message>
      <source>Strict F1 needs the same label and fragments; relaxed F1, the same label and a shared character. Kappa compares characters and allows for chance. Suggestions pull people together, so blind work is the harder test.</source>
      <translation>严格 F1 要求标签和片段完全相同；宽松 F1 要求标签相同且至少有一个字重叠。Kappa 逐字比较，并扣除偶然一致。建议会使两人趋同，因此盲标的结果更能说明问题。</translation>
    </message>
    <message>
      <source>No sentence has been confirmed by two people yet. Assign a share of the records to two, and merge their packs.</source>
      <translation>还没有经两人确认的句子。请把一部分病历分给两个人，并合并他们的任务包。</translation>
    </message>
    <message>
      <source>All work</source>
      <translation>全部方式</translation>
    </message>
    <message>
      <source>On the sentences that both confirmed</source>
      <translation>按两人都已确认的句子计算</translation>
    </message>
    <message>
      <source>{people}, by label</source>
      <translation>{people}：各标签</translation>
    </message>
    <message>
      <source>Neither marked any entity.</source>
      <translation>两人都没有标出实体。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Assign records</source>
      <translation>分配病历</translation>
    </message>
    <message>
      <source>Blind: no suggestions of any kind</source>
      <translation>盲标：不显示任何建议</translation>
    </message>
    <message>
      <source>Assign</source>
      <translation>分配</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Name contains</source>
      <translation>名称包含</translation>
    </message>
    <message>
      <source>At most</source>
      <translation>最多份数</translation>
    </message>
    <message>
      <source>Labelled by two</source>
      <translation>双人标注比例</translation>
    </message>
    <message>
      <source>Unfinished and unassigned</source>
      <translation>未完成且未分配的</translation>
    </message>
    <message>
      <source>Finished, for a second opinion</source>
      <translation>已完成的，交另一人再标一遍</translation>
    </message>
    <message>
      <source>Any name</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>records: {count}</source>
      <translation>{count} 份</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>People and assignments…</source>
      <translation>人员与分配…</translation>
    </message>
    <message>
      <source>Agreement…</source>
      <translation>一致性…</translation>
    </message>
    <message>
      <source>Adjudicate…</source>
      <translation>裁定…</translation>
    </message>
    <message>
      <source>Write packs…</source>
      <translation>生成任务包…</translation>
    </message>
    <message>
      <source>Merge packs…</source>
      <translation>合并任务包…</translation>
    </message>
    <message>
      <source>Refresh packs…</source>
      <translation>更新任务包…</translation>
    </message>
    <message>
      <source>Copy to a server…</source>
      <translation>复制到服务器…</translation>
    </message>
    <message>
      <source>Copy to a file…</source>
      <translation>复制为文件…</translation>
    </message>
    <message>
      <source>Copy to a server</source>
      <translation>复制到服务器</translation>
    </message>
    <message>
      <source>Give the address of an empty database. The password is not saved.</source>
      <translation>请填写一个空数据库的地址。密码不会被保存。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy to a file</source>
      <translation>复制为文件</translation>
    </message>
    <message>
      <source>Projects (*.cner)</source>
      <translation>项目 (*.cner)</translation>
    </message>
    <message>
      <source>Copied to {copy}. This window still shows the original. From now on, work in only one of the two: they cannot be merged.</source>
      <translation>已复制到 {copy}。本窗口显示的仍是原项目。今后请只在其中一份上工作：两者无法合并。</translation>
    </message>
    <message>
      <source>When</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Who</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>What was done</source>
      <translation>操作</translation>
    </message>
    <message>
      <source>History of an entity</source>
      <translation>实体的历史</translation>
    </message>
    <message>
      <source>Nobody has accepted or changed this yet.</source>
      <translation>还没有人采纳或修改过它。</translation>
    </message>
    <message>
      <source>Merged. Refresh the packs before they go back, now or after your answers.</source>
      <translation>已合并。交回之前请更新任务包：可以现在更新，也可以等回答完提问再更新。</translation>
    </message>
    <message>
      <source>Nobody has records yet. Assign some first, under People and assignments.</source>
      <translation>还没有人分到病历。请先在“人员与分配”中分配。</translation>
    </message>
    <message>
      <source>Merge packs</source>
      <translation>合并任务包</translation>
    </message>
    <message>
      <source>Merged, with conflicts. Settle them under Team, Adjudicate.</source>
      <translation>已合并，但有冲突。请在“团队”菜单的“裁定”中处理。</translation>
    </message>
    <message>
      <source>Refresh these packs</source>
      <translation>更新这些任务包</translation>
    </message>
    <message>
      <source>A pack holds one person's records, the labels and the current model. It is as confidential as the project. A pack that is already in the folder keeps its work.</source>
      <translation>任务包含有一个人的病历、标签和当前模型，须与项目同等保密。文件夹中已有的任务包会保留其中的标注。</translation>
    </message>
    <message>
      <source>Write packs</source>
      <translation>生成任务包</translation>
    </message>
    <message>
      <source>Give each file to its annotator, who opens it like any project.</source>
      <translation>请把文件交给对应的标注员，像普通项目一样打开即可。</translation>
    </message>
    <message>
      <source>Packs (*.cner)</source>
      <translation>任务包 (*.cner)</translation>
    </message>
    <message>
      <source>Refresh packs</source>
      <translation>更新任务包</translation>
    </message>
    <message>
      <source>new file {file}</source>
      <translation>新建 {file}</translation>
    </message>
    <message>
      <source>Some packs could not be written.</source>
      <translation>有任务包未能写入。</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Browse…</source>
      <translation>浏览…</translation>
    </message>
    <message>
      <source>refresh {file}</source>
      <translation>更新 {file}</translation>
    </message>
    <message>
      <source>Person</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Role</source>
      <translation>角色</translation>
    </message>
    <message>
      <source>Records assigned</source>
      <translation>分到的病历</translation>
    </message>
    <message>
      <source>Finished</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>Double-labelled</source>
      <translation>双人标注</translation>
    </message>
    <message>
      <source>Confirmed sentences</source>
      <translation>已确认句子</translation>
    </message>
    <message>
      <source>Last packed</source>
      <translation>上次打包</translation>
    </message>
    <message>
      <source>Last work</source>
      <translation>最近操作</translation>
    </message>
    <message>
      <source>Names and roles guide the work, and are not passwords: whoever can open the project can choose any name.</source>
      <translation>姓名和角色只用于安排工作，不是密码：能打开项目的人可以选择任何姓名。</translation>
    </message>
    <message>
      <source>Take back the unfinished records of {name} ({count})? Their labels stay. A record that they shared will count as labelled by the other person alone.</source>
      <translation>收回 {name} 未完成的 {count} 份病历？已做的标注会保留。其中双人标注的病历将改为由另一人独自负责。</translation>
    </message>
    <message>
      <source>Lead</source>
      <translation>负责人</translation>
    </message>
    <message>
      <source>Annotator</source>
      <translation>标注员</translation>
    </message>
    <message>
      <source>People and assignments</source>
      <translation>人员与分配</translation>
    </message>
    <message>
      <source>Add a person…</source>
      <translation>添加人员…</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Take back unfinished records</source>
      <translation>收回未完成的病历</translation>
    </message>
    <message>
      <source>Assign records…</source>
      <translation>分配病历…</translation>
    </message>
    <message>
      <source>Take back</source>
      <translation>收回</translation>
    </message>
    <message>
      <source>A lead, who assigns, adjudicates and exports</source>
      <translation>负责人（负责分配、裁定和导出）</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>You work alone in this project. To share the work, add people.</source>
      <translation>本项目目前只有您一人。如需分工，请添加人员。</translation>
    </message>
    <message>
      <source>Edit a person</source>
      <translation>编辑人员</translation>
    </message>
    <message>
      <source>Add a person</source>
      <translation>添加人员</translation>
    </message>
    <message>
      <source>Their name</source>
      <translation>姓名</translation>
    </message>
    <message>
      <source>Next, assign records. Give a share of them to two people.</source>
      <translation>下一步：分配病历，并把其中一部分交给两个人标注。</translation>
    </message>
    <message>
      <source>Send packs to those who work offline, and merge them weekly.</source>
      <translation>为离线工作的人员生成任务包，每周合并一次。</translation>
    </message>
    <message>
      <source>Your work is saved under this name. If yours is missing, ask the lead to add it.</source>
      <translation>您的标注将记在这个姓名下。如果没有您的姓名，请让负责人添加。</translation>
    </message>
    <message>
      <source>Who are you?</source>
      <translation>您是哪位？</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>{name} (lead)</source>
      <translation>{name}（负责人）</translation>
    </message>
  </context>
</TS>
