<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Columns</source>
      <translation>各列用途</translation>
    </message>
    <message>
      <source>Several text columns become named sections.</source>
      <translation>选择多个正文列时，每列成为一个章节。</translation>
    </message>
    <message>
      <source>Sheets with records</source>
      <translation>含病历的工作表</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Use as</source>
      <translation>用作</translation>
    </message>
    <message>
      <source>First value</source>
      <translation>首个值</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Record id</source>
      <translation>病历编号</translation>
    </message>
    <message>
      <source>Patient id</source>
      <translation>患者编号</translation>
    </message>
    <message>
      <source>Metadata</source>
      <translation>附加信息</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>不导入</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Undo an import…</source>
      <translation>撤销导入…</translation>
    </message>
    <message>
      <source>Purge this record…</source>
      <translation>彻底清除此病历…</translation>
    </message>
    <message>
      <source>brat: text and annotation files, with nothing lost</source>
      <translation>brat：文本和标注文件，信息完整</translation>
    </message>
    <message>
      <source>JSON lines: one file, with nothing lost</source>
      <translation>JSON Lines：单个文件，信息完整</translation>
    </message>
    <message>
      <source>Excel: a sheet of records and a sheet of entities</source>
      <translation>Excel：病历表和实体表</translation>
    </message>
    <message>
      <source>ICRC: a character a line, in both tagging schemes</source>
      <translation>ICRC：每行一个字，含两种标记方案</translation>
    </message>
    <message>
      <source>CoNLL: the tokens and tags of confirmed sentences</source>
      <translation>CoNLL：已确认句子的词元和标记</translation>
    </message>
    <message>
      <source>CCKS 2017: contiguous entities of wholly confirmed records</source>
      <translation>CCKS 2017：全部确认的病历中的连续实体</translation>
    </message>
    <message>
      <source>eHealth-KD: key phrases of wholly confirmed records</source>
      <translation>eHealth-KD：全部确认的病历中的关键短语</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Any split</source>
      <translation>不限数据集</translation>
    </message>
    <message>
      <source>Divide by patient</source>
      <translation>按患者划分</translation>
    </message>
    <message>
      <source>Omit metadata and patient ids</source>
      <translation>不导出附加信息和患者编号</translation>
    </message>
    <message>
      <source>Replace record names with numbers</source>
      <translation>用序号替换病历名称</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Tagging scheme</source>
      <translation>标记方案</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Record names</source>
      <translation>病历名称</translation>
    </message>
    <message>
      <source>Labelled by</source>
      <translation>标注者</translation>
    </message>
    <message>
      <source>New split</source>
      <translation>重新划分</translation>
    </message>
    <message>
      <source>Identifiers</source>
      <translation>身份信息</translation>
    </message>
    <message>
      <source>Mask with *</source>
      <translation>用 * 遮盖</translation>
    </message>
    <message>
      <source>Write to</source>
      <translation>保存到</translation>
    </message>
    <message>
      <source>Records chosen: {n:,}</source>
      <translation>已选 {n:,} 份病历</translation>
    </message>
    <message>
      <source>Choose where to write the export.</source>
      <translation>请选择导出位置。</translation>
    </message>
    <message>
      <source>Any name. Or names such as 2024-*; case-7</source>
      <translation>不限。也可输入名称，如 2024-*; 病例7</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>Dev</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>{out} already exists. Replace it, with all that it holds?</source>
      <translation>{out} 已存在。要替换它及其中的全部内容吗？</translation>
    </message>
    <message>
      <source>With confirmed work</source>
      <translation>含已确认内容的病历</translation>
    </message>
    <message>
      <source>All, confirmed or not</source>
      <translation>全部，无论是否确认</translation>
    </message>
    <message>
      <source>The settled version</source>
      <translation>最终版本</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Browse…</source>
      <translation>浏览…</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>As in the files</source>
      <translation>按文件中的划分</translation>
    </message>
    <message>
      <source>Type a new name to keep the files' labels apart, for comparing.</source>
      <translation>输入新的姓名，可将文件中的标注单独保存，以便比较。</translation>
    </message>
    <message>
      <source>Import as</source>
      <translation>导入为</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Data split</source>
      <translation>数据划分</translation>
    </message>
    <message>
      <source>Reading files</source>
      <translation>正在读取文件</translation>
    </message>
    <message>
      <source>No files chosen</source>
      <translation>尚未选择文件</translation>
    </message>
    <message>
      <source>Choose files…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>Choose a folder…</source>
      <translation>选择文件夹…</translation>
    </message>
    <message>
      <source>Skipped ({n}):</source>
      <translation>已跳过（{n}）：</translation>
    </message>
    <message>
      <source>Importing</source>
      <translation>正在导入</translation>
    </message>
    <message>
      <source>Nothing was imported. Problems found: {n}.</source>
      <translation>发现 {n} 个问题，未导入任何内容。</translation>
    </message>
    <message>
      <source>Records, with their labels</source>
      <translation>病历及其标注</translation>
    </message>
    <message>
      <source>Records, text only</source>
      <translation>病历，仅文本</translation>
    </message>
    <message>
      <source>Suggestions to review</source>
      <translation>待审核的建议</translation>
    </message>
    <message>
      <source>Dictionary (term, label)</source>
      <translation>词典（术语、标签）</translation>
    </message>
    <message>
      <source>Detect</source>
      <translation>自动识别</translation>
    </message>
    <message>
      <source>Skip these and import the rest</source>
      <translation>跳过这些，导入其余内容</translation>
    </message>
    <message>
      <source>{problem}
Further problems so far: {n}</source>
      <translation>{problem}
目前另有 {n} 个问题</translation>
    </message>
    <message>
      <source>Choose files or a folder, or drop them here.

Text, Word, Excel and CSV files are read, and so are corpora in brat, JSON lines, CoNLL, CCKS, CMeEE, ICRC and eHealth-KD formats.</source>
      <translation>请选择文件或文件夹，或把它们拖到这里。

可读取文本、Word、Excel 和 CSV 文件，以及 brat、JSON Lines、CoNLL、CCKS、CMeEE、ICRC 和 eHealth-KD 格式的语料。</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Read as: {formats}</source>
      <translation>读取格式：{formats}</translation>
    </message>
    <message>
      <source>Encodings: {encodings}</source>
      <translation>编码：{encodings}</translation>
    </message>
    <message>
      <source>Preview of the first {n}</source>
      <translation>预览（前 {n} 条）</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>Term</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Purge “{name}”? Its text, everyone's labels on it and its history are removed for good. This cannot be undone.</source>
      <translation>要彻底清除“{name}”吗？它的文本、所有人的标注和历史记录都将永久删除，无法撤销。</translation>
    </message>
    <message>
      <source>Undo the import of {at:%Y-%m-%d %H:%M}? {source}</source>
      <translation>要撤销 {at:%Y-%m-%d %H:%M} 的导入吗？{source}</translation>
    </message>
    <message>
      <source>Removing</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Purge these models too</source>
      <translation>一并清除这些模型</translation>
    </message>
    <message>
      <source>Purge</source>
      <translation>彻底清除</translation>
    </message>
    <message>
      <source>Undo an import</source>
      <translation>撤销导入</translation>
    </message>
    <message>
      <source>Undo this import</source>
      <translation>撤销这次导入</translation>
    </message>
    <message>
      <source>When</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Suggestions</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Terms</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>“{name}” is purged.</source>
      <translation>已彻底清除“{name}”。</translation>
    </message>
    <message>
      <source>Undoing an import removes the records, labels and terms that it brought.</source>
      <translation>撤销导入会删除那次导入带来的病历、标注和术语。</translation>
    </message>
    <message>
      <source>There is no import to undo.</source>
      <translation>没有可撤销的导入。</translation>
    </message>
    <message>
      <source>The import is undone.</source>
      <translation>导入已撤销。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Discard that work</source>
      <translation>放弃这些工作</translation>
    </message>
    <message>
      <source>Line {line}: {cause}</source>
      <translation>第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>{what} ({count})</source>
      <translation>{what}（{count}）</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
  </context>
</TS>
