<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>It is not evident which column holds the text. The first row must name the columns; choose among them (--text-column): {columns}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no column “{name}”. The columns are: {columns}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Several sheets hold text under different columns. Choose one (--sheet): {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A spreadsheet has rounded the id to {value}. Export the column as text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The table is empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Text columns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Id column</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Patient column</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns kept as metadata</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns dropped</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The row has more cells than the header. Put quotation marks round a text that holds the separator.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sheets that were not read</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rows without text, passed over</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no sheet “{name}”. The sheets are: {sheets}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are more columns than the limit of {limit}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A quotation mark is not closed, or is not doubled inside a quoted cell. Mend it, or save the table as .xlsx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The sheet has more rows than Excel allows.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Importing the workbook brings back its texts, not its entities.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
