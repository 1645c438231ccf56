<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Select characters or click an entity in the ruling first.</source>
      <translation>请先在裁定结果中选择文字或点击实体。</translation>
    </message>
    <message>
      <source>An entity must start in the disputed sentence.</source>
      <translation>实体必须从有分歧的这个句子开始。</translation>
    </message>
    <message>
      <source>Adjudicated. Ctrl+Z takes it back.</source>
      <translation>已裁定。按 Ctrl+Z 可撤销。</translation>
    </message>
    <message>
      <source>Decide the marked differences first. Left: {n}.</source>
      <translation>请先处理标出的分歧，还剩 {n} 处。</translation>
    </message>
    <message>
      <source>Keep all</source>
      <translation>都保留</translation>
    </message>
    <message>
      <source>Keep none</source>
      <translation>都不要</translation>
    </message>
    <message>
      <source>Next difference</source>
      <translation>下一处分歧</translation>
    </message>
    <message>
      <source>Previous sentence</source>
      <translation>上一句</translation>
    </message>
    <message>
      <source>Next sentence</source>
      <translation>下一句</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Difference {number} of {count}. Press the key beside the right version; with Shift it settles the whole sentence. Or edit the ruling.</source>
      <translation>第 {number} 处分歧，共 {count} 处。按正确版本旁的按键即可采用，加 Shift 则整句采用；也可以直接修改裁定结果。</translation>
    </message>
    <message>
      <source>Adjudication</source>
      <translation>裁定</translation>
    </message>
    <message>
      <source>Every sentence that two people confirmed is unanimous or adjudicated.</source>
      <translation>经两人确认的句子都已一致或已裁定。</translation>
    </message>
    <message>
      <source>Edit the ruling if you wish, then press Enter.</source>
      <translation>可继续修改裁定结果，完成后按 Enter。</translation>
    </message>
    <message>
      <source>Show adjudicated sentences too</source>
      <translation>也显示已裁定的句子</translation>
    </message>
    <message>
      <source>Save as shown</source>
      <translation>按所示保存</translation>
    </message>
    <message>
      <source>Ruling</source>
      <translation>裁定结果</translation>
    </message>
    <message>
      <source>Open disputes: {count}</source>
      <translation>待裁定 {count} 句</translation>
    </message>
    <message>
      <source>Records that wait for one of their two people: {count}. Their disputes will appear when both have finished.</source>
      <translation>还有 {count} 份病历在等待其中一人完成。两人都完成后，其中的分歧才会显示。</translation>
    </message>
    <message>
      <source>No open disputes</source>
      <translation>没有待裁定的分歧</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>merge conflict</source>
      <translation>合并冲突</translation>
    </message>
    <message>
      <source>Take the reading of {name}</source>
      <translation>采用 {name} 的标注</translation>
    </message>
  </context>
</TS>
