<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>It is not evident which column holds the text. The first row must name the columns; choose among them (--text-column): {columns}.</source>
      <translation>无法判断哪一列是正文。第一行须为列名，请从中选择正文列（--text-column）：{columns}。</translation>
    </message>
    <message>
      <source>There is no column “{name}”. The columns are: {columns}.</source>
      <translation>没有“{name}”这一列。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>Several sheets hold text under different columns. Choose one (--sheet): {sheets}.</source>
      <translation>多个工作表含有正文，但列名不同。请选择其中一个（--sheet）：{sheets}。</translation>
    </message>
    <message>
      <source>A spreadsheet has rounded the id to {value}. Export the column as text.</source>
      <translation>编号已被表格软件舍入为 {value}。请把该列按文本重新导出。</translation>
    </message>
    <message>
      <source>The table is empty.</source>
      <translation>表格是空的。</translation>
    </message>
    <message>
      <source>Text columns</source>
      <translation>正文列</translation>
    </message>
    <message>
      <source>Id column</source>
      <translation>病历编号列</translation>
    </message>
    <message>
      <source>Patient column</source>
      <translation>患者编号列</translation>
    </message>
    <message>
      <source>Columns kept as metadata</source>
      <translation>作为附加信息保留的列</translation>
    </message>
    <message>
      <source>Columns dropped</source>
      <translation>未导入的列</translation>
    </message>
    <message>
      <source>The row has more cells than the header. Put quotation marks round a text that holds the separator.</source>
      <translation>此行的单元格比表头多。含分隔符的文本请加上英文双引号。</translation>
    </message>
    <message>
      <source>Sheets that were not read</source>
      <translation>未读取的工作表</translation>
    </message>
    <message>
      <source>Rows without text, passed over</source>
      <translation>没有正文、已略过的行</translation>
    </message>
    <message>
      <source>There is no sheet “{name}”. The sheets are: {sheets}.</source>
      <translation>没有“{name}”这个工作表。现有的工作表：{sheets}。</translation>
    </message>
    <message>
      <source>There are more columns than the limit of {limit}.</source>
      <translation>列数超过上限 {limit}。</translation>
    </message>
    <message>
      <source>A quotation mark is not closed, or is not doubled inside a quoted cell. Mend it, or save the table as .xlsx.</source>
      <translation>有引号未闭合，或单元格内的引号未写成两个。请修改，或把表格另存为 .xlsx。</translation>
    </message>
    <message>
      <source>The sheet has more rows than Excel allows.</source>
      <translation>工作表的行数超过 Excel 的上限。</translation>
    </message>
    <message>
      <source>Importing the workbook brings back its texts, not its entities.</source>
      <translation>再次导入此工作簿只能取回文本，不能取回实体。</translation>
    </message>
  </context>
</TS>
