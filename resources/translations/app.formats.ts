<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Entities left out, being in unconfirmed sentences</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no format “{name}”. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line is not a mention, start, end and category with tabs between.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Discontiguous entities left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records left out, being not wholly confirmed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Files whose mentions do not tell where spans end; taken as inclusive</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Entities that {scheme} tags cannot hold</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line does not end in a tag such as O or B-Disease: “{line}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>CoNLL holds no record names, label names or whitespace.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The sentence mixes the tags of different schemes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose unconfirmed text was left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No records were found in {paths}. These formats are read: {formats}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finding files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its format is not evident from its name. Choose the format (--format).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This looks like ccks2017 entities, but its .txtoriginal.txt is not beside it. If it is a record, choose the format txt (--format).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This may be a table or one record. Choose the format csv or txt (--format).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This kind of file is not read. Save it as {suffix}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is an archive. Unpack it and import the folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is neither a file nor a folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Files of other kinds, passed over</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Its text, {name}, is not beside it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is {found}, not {wanted}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An ehealthkd text must be named input_X.txt.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The text holds half of a character (an unpaired surrogate).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The name is not valid Unicode. Rename it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The mention is “{quoted}”, but the text at its offsets is “{found}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The entity holds no text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The record has more entities than the limit of {limit:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The offsets {start}-{end} are no range of the text, which has {length} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line is not an id, offsets, label and text with tabs between.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose file needed another name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line is not one character, an offset and two tags with tabs between.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{tag}” is no multi-label tag that can follow “{before}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Entities that only the multi-label column holds, not biohd1234</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No line has a character, an offset and two tags with tabs between.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The offset is {found} where {expected} is due, so a line is missing or repeated.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lines without a tab, taken as comments</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A number has too many digits.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An offset is missing or is not a whole number.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This is not valid JSON at column {column}: {reason}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field “{key}” is missing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field “{key}” must be text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field “{key}” must be a list.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The field “{key}” must be an object.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each item of “{key}” must be a list of {n} values.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An entity must be a JSON object, in braces.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A record must be a JSON object, in braces.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An entity has neither “fragments” nor “start” and “end”. If the file is in another format, choose that (--format).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>An entity must be an object, or a list of start, end and label.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A link's kind must be one of {kinds}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Rejected or ignored examples came in without labels</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Two entities or links of the record have the same id.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fields that were not read</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each item of “{key}” must be an object.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A name is longer than the limit of {limit} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The label is empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are more labels than the limit of {limit}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The nesting is deeper than the limit of {limit} levels.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file has {size} MB, and the limit is {limit} MB. Divide it into smaller files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The record is longer than the limit of {limit:,} characters. Divide it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This {type} refers to something that is missing or faulty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Links dropped or shortened because an entity of theirs was deleted</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing was left to write. {reason}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} can be read but not written. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no scheme “{name}”. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are no records to write.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} is a folder, and this format is one file. Name a file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} is a file, and this format needs a folder. Name a folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} holds {name}, which is no part of an export, so it is not replaced. Choose a new or empty folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} already exists. Choose another name, or replace it (--overwrite).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} cannot be written: {reason}. Nothing was exported. Check the free space and your permissions, and close the file in other programs.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It cannot be read: {reason}. Check that it is there and open in no other program.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The line is longer than the limit of {limit:,} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file is not text in {encodings}. Save it as UTF-8, or choose its encoding (--encoding).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There are too many problems; the rest of the file was not read.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{what} ({count}): {names}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{encoding} is not a known encoding. Try utf-8, utf-16, gb18030, big5 or cp1252.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The split “{name}” is not train, dev or test.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file was read as {own}, and its text as gb18030. If both are GBK, choose that encoding (--encoding).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The offsets are not written as “start end” or “start end;start end”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Offsets that counted a CRLF line end as one character were moved to match</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Offsets that counted each line end as two characters were moved to match</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No terms were found. Each row must hold a term and its label.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The row must hold a term and its label.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{term}” is already listed as {label}. A term has one label.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The labels seem to come before the terms. Swap the columns, or head them “label” and “term”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file holds NUL characters, so it is binary, or UTF-16 without a BOM. Save it as UTF-8, or choose its encoding (--encoding).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Documents whose headers, footers, footnotes or comments were not read</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose attributes were left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose notes were left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose relations, events and other links were left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose sections were left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose patient was left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose metadata was left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose split was left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records with a model's entities, which this format cannot tell from a person's</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unzipped, the file has {size} MB, and the limit is {limit} MB. Divide it into smaller files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file has a password or is in the old Office format. Save a copy as .xlsx or .docx without a password.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The file is damaged, or is not what its name says. Open it in Office and save it again.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
