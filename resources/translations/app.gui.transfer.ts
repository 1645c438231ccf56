<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Columns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Several text columns become named sections.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheets with records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use as</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>First value</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Text</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Record id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Patient id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Metadata</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Leave out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo an import…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Purge this record…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>brat: text and annotation files, with nothing lost</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>JSON lines: one file, with nothing lost</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Excel: a sheet of records and a sheet of entities</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>ICRC: a character a line, in both tagging schemes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CoNLL: the tokens and tags of confirmed sentences</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CCKS 2017: contiguous entities of wholly confirmed records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>eHealth-KD: key phrases of wholly confirmed records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any split</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Divide by patient</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Omit metadata and patient ids</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replace record names with numbers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Format</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tagging scheme</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Record names</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Labelled by</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New split</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Identifiers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mask with *</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Write to</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records chosen: {n:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose where to write the export.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Any name. Or names such as 2024-*; case-7</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Train</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dev</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Test</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Exporting</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} already exists. Replace it, with all that it holds?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>With confirmed work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All, confirmed or not</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The settled version</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seed</source>
      <translation type="unfinished" />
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
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>As in the files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type a new name to keep the files' labels apart, for comparing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import as</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Encoding</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Data split</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No files chosen</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose files…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a folder…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Skipped ({n}):</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Importing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing was imported. Problems found: {n}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records, with their labels</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records, text only</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Suggestions to review</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dictionary (term, label)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动备份</translation>
    </message>
    <message>
      <source>Skip these and import the rest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{problem}
Further problems so far: {n}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose files or a folder, or drop them here.

Text, Word, Excel and CSV files are read, and so are corpora in brat, JSON lines, CoNLL, CCKS, CMeEE, ICRC and eHealth-KD formats.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Record</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Read as: {formats}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Encodings: {encodings}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preview of the first {n}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preview</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>Term</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Purge “{name}”? Its text, everyone's labels on it and its history are removed for good. This cannot be undone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo the import of {at:%Y-%m-%d %H:%M}? {source}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Removing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo an import</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undo this import</source>
      <translation type="unfinished" />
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
      <translation type="unfinished" />
    </message>
    <message>
      <source>Files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Purge</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{name}” is purged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Undoing an import removes the records, labels and terms that it brought.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no import to undo.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The import is undone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Close</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Discard that work</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Line {line}: {cause}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{what} ({count}):</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
  </context>
</TS>
