<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Entities left out, being in unconfirmed sentences</source>
      <translation>位于未确认句子中而未写出的实体</translation>
    </message>
    <message>
      <source>There is no format “{name}”. Choose from: {names}.</source>
      <translation>没有“{name}”这种格式。可选：{names}。</translation>
    </message>
    <message>
      <source>The line is not a mention, start, end and category with tabs between.</source>
      <translation>此行应为实体文字、起点、终点和类别，以制表符分隔。</translation>
    </message>
    <message>
      <source>Discontiguous entities left out</source>
      <translation>未写出的不连续实体</translation>
    </message>
    <message>
      <source>Records left out, being not wholly confirmed</source>
      <translation>因未全部确认而未写出的病历</translation>
    </message>
    <message>
      <source>Files whose mentions do not tell where spans end; taken as inclusive</source>
      <translation>无法由实体文字判断终点、已按含终点读取的文件</translation>
    </message>
    <message>
      <source>Entities that {scheme} tags cannot hold</source>
      <translation>{scheme} 标记无法表示的实体</translation>
    </message>
    <message>
      <source>The line does not end in a tag such as O or B-Disease: “{line}”.</source>
      <translation>此行末尾不是 O、B-Disease 之类的标记：“{line}”。</translation>
    </message>
    <message>
      <source>CoNLL holds no record names, label names or whitespace.</source>
      <translation>CoNLL 格式不保存病历名称、标签名称和空白字符。</translation>
    </message>
    <message>
      <source>The sentence mixes the tags of different schemes.</source>
      <translation>此句混用了不同标记方案的标记。</translation>
    </message>
    <message>
      <source>The sentence has more tokens than the limit of {limit:,}. Put blank lines between sentences.</source>
      <translation>句子的词元数超过上限 {limit:,}。请在句子之间加空行。</translation>
    </message>
    <message>
      <source>Records whose unconfirmed text was left out</source>
      <translation>未确认文本未写出的病历</translation>
    </message>
    <message>
      <source>Reading files</source>
      <translation>正在读取文件</translation>
    </message>
    <message>
      <source>No record with text was found in {files}.</source>
      <translation>在 {files} 中没有找到含文本的病历。</translation>
    </message>
    <message>
      <source>No records were found in {paths}. These formats are read: {formats}.</source>
      <translation>在 {paths} 中没有找到病历。可读取的格式：{formats}。</translation>
    </message>
    <message>
      <source>Finding files</source>
      <translation>正在查找文件</translation>
    </message>
    <message>
      <source>Its format is not evident from its name. Choose the format (--format).</source>
      <translation>无法从文件名判断格式。请选择格式（--format）。</translation>
    </message>
    <message>
      <source>This looks like ccks2017 entities, but its .txtoriginal.txt is not beside it. If it is a record, choose the format txt (--format).</source>
      <translation>这像是 ccks2017 的实体文件，但同一文件夹中没有对应的 .txtoriginal.txt。如果它是病历，请选择 txt 格式（--format）。</translation>
    </message>
    <message>
      <source>This may be a table or one record. Choose the format csv or txt (--format).</source>
      <translation>这可能是表格，也可能是一份病历。请选择 csv 或 txt 格式（--format）。</translation>
    </message>
    <message>
      <source>This kind of file is not read. Save it as {suffix}.</source>
      <translation>无法读取这种文件。请另存为 {suffix}。</translation>
    </message>
    <message>
      <source>This is an archive. Unpack it and import the folder.</source>
      <translation>这是压缩包。请先解压，再导入文件夹。</translation>
    </message>
    <message>
      <source>This is neither a file nor a folder.</source>
      <translation>这既不是文件，也不是文件夹。</translation>
    </message>
    <message>
      <source>Files of other kinds, passed over</source>
      <translation>已略过的其他类型文件</translation>
    </message>
    <message>
      <source>Its text, {name}, is not beside it.</source>
      <translation>同一文件夹中没有它的文本文件 {name}。</translation>
    </message>
    <message>
      <source>This is {found}, not {wanted}.</source>
      <translation>这是 {found} 格式，不是 {wanted}。</translation>
    </message>
    <message>
      <source>An ehealthkd text must be named input_X.txt.</source>
      <translation>ehealthkd 的文本文件须命名为 input_X.txt。</translation>
    </message>
    <message>
      <source>The text holds half of a character (an unpaired surrogate).</source>
      <translation>文本中有半个字符（不成对的代理码）。</translation>
    </message>
    <message>
      <source>The name is not valid Unicode. Rename it.</source>
      <translation>名称不是有效的 Unicode。请重命名。</translation>
    </message>
    <message>
      <source>The mention is “{quoted}”, but the text at its offsets is “{found}”.</source>
      <translation>实体文字是“{quoted}”，但该位置的文本是“{found}”。</translation>
    </message>
    <message>
      <source>The entity holds no text.</source>
      <translation>实体不含任何文字。</translation>
    </message>
    <message>
      <source>The record has more entities than the limit of {limit:,}.</source>
      <translation>病历的实体数超过上限 {limit:,}。</translation>
    </message>
    <message>
      <source>The offsets {start}-{end} are no range of the text, which has {length} characters.</source>
      <translation>位置 {start}-{end} 不是文本中的有效范围，文本共 {length} 个字符。</translation>
    </message>
    <message>
      <source>The line is not an id, offsets, label and text with tabs between.</source>
      <translation>此行应为编号、位置、标签和文字，以制表符分隔。</translation>
    </message>
    <message>
      <source>Records whose file needed another name</source>
      <translation>文件名有改动的病历</translation>
    </message>
    <message>
      <source>The line is not one character, an offset and two tags with tabs between.</source>
      <translation>此行应为一个字符、位置和两个标记，以制表符分隔。</translation>
    </message>
    <message>
      <source>“{tag}” is no multi-label tag that can follow “{before}”.</source>
      <translation>“{tag}”不是可以跟在“{before}”之后的 multi-label 标记。</translation>
    </message>
    <message>
      <source>Entities that only the multi-label column holds, not biohd1234</source>
      <translation>只写入 multi-label 列、biohd1234 无法表示的实体</translation>
    </message>
    <message>
      <source>No line has a character, an offset and two tags with tabs between.</source>
      <translation>没有任何一行是以制表符分隔的字符、位置和两个标记。</translation>
    </message>
    <message>
      <source>The offset is {found} where {expected} is due, so a line is missing or repeated.</source>
      <translation>位置应为 {expected}，却是 {found}，说明有缺行或重复行。</translation>
    </message>
    <message>
      <source>Lines without a tab, taken as comments</source>
      <translation>不含制表符、已当作注释的行</translation>
    </message>
    <message>
      <source>A number has too many digits.</source>
      <translation>有数字位数过多。</translation>
    </message>
    <message>
      <source>An offset is missing or is not a whole number.</source>
      <translation>位置缺失或不是整数。</translation>
    </message>
    <message>
      <source>This is not valid JSON at column {column}: {reason}.</source>
      <translation>第 {column} 列不是有效的 JSON：{reason}。</translation>
    </message>
    <message>
      <source>The field “{key}” is missing.</source>
      <translation>缺少字段“{key}”。</translation>
    </message>
    <message>
      <source>The field “{key}” must be text.</source>
      <translation>字段“{key}”须为文本。</translation>
    </message>
    <message>
      <source>The field “{key}” must be a list.</source>
      <translation>字段“{key}”须为列表。</translation>
    </message>
    <message>
      <source>The field “{key}” must be an object.</source>
      <translation>字段“{key}”须为对象。</translation>
    </message>
    <message>
      <source>Each item of “{key}” must be a list of {n} values.</source>
      <translation>“{key}”的每一项须为含 {n} 个值的列表。</translation>
    </message>
    <message>
      <source>An entity must be a JSON object, in braces.</source>
      <translation>实体须为花括号括起的 JSON 对象。</translation>
    </message>
    <message>
      <source>A record must be a JSON object, in braces.</source>
      <translation>病历须为花括号括起的 JSON 对象。</translation>
    </message>
    <message>
      <source>An entity has neither “fragments” nor “start” and “end”. If the file is in another format, choose that (--format).</source>
      <translation>实体既没有“fragments”，也没有“start”和“end”。如果文件是其他格式，请选择该格式（--format）。</translation>
    </message>
    <message>
      <source>An entity must be an object, or a list of start, end and label.</source>
      <translation>实体须为对象，或由起点、终点和标签组成的列表。</translation>
    </message>
    <message>
      <source>A link's kind must be one of {kinds}.</source>
      <translation>关联的 kind 须为以下之一：{kinds}。</translation>
    </message>
    <message>
      <source>Rejected or ignored examples came in without labels</source>
      <translation>被拒绝或忽略、导入时未带标注的样本</translation>
    </message>
    <message>
      <source>Two entities or links of the record have the same id.</source>
      <translation>病历中有两个实体或关联的编号相同。</translation>
    </message>
    <message>
      <source>Fields that were not read</source>
      <translation>未读取的字段</translation>
    </message>
    <message>
      <source>Each item of “{key}” must be an object.</source>
      <translation>“{key}”的每一项须为对象。</translation>
    </message>
    <message>
      <source>A name is longer than the limit of {limit} characters.</source>
      <translation>有名称超过 {limit} 个字符的上限。</translation>
    </message>
    <message>
      <source>The label is empty or holds a NUL character.</source>
      <translation>标签为空或含有 NUL 字符。</translation>
    </message>
    <message>
      <source>There are more labels than the limit of {limit}.</source>
      <translation>标签数超过上限 {limit}。</translation>
    </message>
    <message>
      <source>The nesting is deeper than the limit of {limit} levels.</source>
      <translation>嵌套超过 {limit} 层的上限。</translation>
    </message>
    <message>
      <source>The file has {size} MB, and the limit is {limit} MB. Divide it into smaller files.</source>
      <translation>文件有 {size} MB，上限为 {limit} MB。请拆分成较小的文件。</translation>
    </message>
    <message>
      <source>The record is longer than the limit of {limit:,} characters. Divide it.</source>
      <translation>病历超过 {limit:,} 个字符的上限。请拆分。</translation>
    </message>
    <message>
      <source>This {type} refers to something that is missing or faulty.</source>
      <translation>此 {type} 所指的对象缺失或有误。</translation>
    </message>
    <message>
      <source>Links dropped or shortened because an entity of theirs was deleted or left out</source>
      <translation>因实体被删除或未导出而丢弃或缩减的关联</translation>
    </message>
    <message>
      <source>{name} can be read but not written. Choose from: {names}.</source>
      <translation>{name} 格式只能读取，不能写出。可选：{names}。</translation>
    </message>
    <message>
      <source>There is no scheme “{name}”. Choose from: {names}.</source>
      <translation>没有“{name}”这种标记方案。可选：{names}。</translation>
    </message>
    <message>
      <source>{out} is a folder, and this format is one file. Name a file.</source>
      <translation>{out} 是文件夹，而此格式是单个文件。请指定文件名。</translation>
    </message>
    <message>
      <source>{out} is a file, and this format needs a folder. Name a folder.</source>
      <translation>{out} 是文件，而此格式需要文件夹。请指定文件夹。</translation>
    </message>
    <message>
      <source>{out} holds {name}, which is no part of an export, so it is not replaced. Choose a new or empty folder.</source>
      <translation>{out} 中的 {name} 不是导出的文件，因此不会替换此文件夹。请选择新的或空的文件夹。</translation>
    </message>
    <message>
      <source>{out} already exists. Choose another name, or replace it (--overwrite).</source>
      <translation>{out} 已存在。请换一个名称，或替换它（--overwrite）。</translation>
    </message>
    <message>
      <source>{out} cannot be written: {reason}. Nothing was exported. Check the free space and your permissions, and close the file in other programs.</source>
      <translation>无法写入 {out}：{reason}。未导出任何内容。请检查剩余空间和权限，并在其他程序中关闭该文件。</translation>
    </message>
    <message>
      <source>It cannot be read: {reason}. Check that it is there and open in no other program.</source>
      <translation>无法读取：{reason}。请确认文件存在，且未被其他程序占用。</translation>
    </message>
    <message>
      <source>The line is longer than the limit of {limit:,} characters.</source>
      <translation>此行超过 {limit:,} 个字符的上限。</translation>
    </message>
    <message>
      <source>The file is not text in {encodings}. Save it as UTF-8, or choose its encoding (--encoding).</source>
      <translation>文件不是 {encodings} 编码的文本。请另存为 UTF-8，或选择它的编码（--encoding）。</translation>
    </message>
    <message>
      <source>There are too many problems; the rest of the file was not read.</source>
      <translation>问题太多，文件的其余部分未读取。</translation>
    </message>
    <message>
      <source>{what} ({count}): {names}</source>
      <translation>{what}（{count}）：{names}</translation>
    </message>
    <message>
      <source>{encoding} is not a known encoding. Try utf-8, utf-16, gb18030, big5 or cp1252.</source>
      <translation>无法识别编码 {encoding}。请尝试 utf-8、utf-16、gb18030、big5 或 cp1252。</translation>
    </message>
    <message>
      <source>The split “{name}” is not train, dev or test.</source>
      <translation>划分“{name}”不是 train、dev 或 test。</translation>
    </message>
    <message>
      <source>The file was read as {own}, and its text as gb18030. If both are GBK, choose that encoding (--encoding).</source>
      <translation>此文件按 {own} 读取，而它的文本按 gb18030 读取。如果两者都是 GBK，请选择该编码（--encoding）。</translation>
    </message>
    <message>
      <source>The offsets are not written as “start end” or “start end;start end”.</source>
      <translation>位置应写作“起点 终点”或“起点 终点;起点 终点”。</translation>
    </message>
    <message>
      <source>Offsets that counted a CRLF line end as one character were moved to match</source>
      <translation>把 CRLF 换行算作一个字符、位置已按实体文字校正的文件</translation>
    </message>
    <message>
      <source>Offsets that counted each line end as two characters were moved to match</source>
      <translation>把每个换行算作两个字符、位置已按实体文字校正的文件</translation>
    </message>
    <message>
      <source>No terms were found. Each row must hold a term and its label.</source>
      <translation>没有找到术语。每行须有一个术语及其标签。</translation>
    </message>
    <message>
      <source>The row must hold a term and its label.</source>
      <translation>此行须有一个术语及其标签。</translation>
    </message>
    <message>
      <source>“{term}” is already listed as {label}. A term has one label.</source>
      <translation>“{term}”已列为 {label}。一个术语只能有一个标签。</translation>
    </message>
    <message>
      <source>The labels seem to come before the terms. Swap the columns, or head them “label” and “term”.</source>
      <translation>标签列似乎在术语列之前。请对调两列，或加上“标签”“术语”表头。</translation>
    </message>
    <message>
      <source>The file holds NUL characters, so it is binary, or UTF-16 without a BOM. Save it as UTF-8, or choose its encoding (--encoding).</source>
      <translation>文件含有 NUL 字符，可能是二进制文件或不带 BOM 的 UTF-16。请另存为 UTF-8，或选择它的编码（--encoding）。</translation>
    </message>
    <message>
      <source>Empty files, passed over</source>
      <translation>已略过的空文件</translation>
    </message>
    <message>
      <source>Documents whose headers, footers, footnotes or comments were not read</source>
      <translation>页眉、页脚、脚注或批注未读取的文档</translation>
    </message>
    <message>
      <source>Records whose attributes were left out</source>
      <translation>属性未写出的病历</translation>
    </message>
    <message>
      <source>Records whose notes were left out</source>
      <translation>备注未写出的病历</translation>
    </message>
    <message>
      <source>Records whose relations, events and other links were left out</source>
      <translation>关系、事件等关联未写出的病历</translation>
    </message>
    <message>
      <source>Records whose sections were left out</source>
      <translation>章节未写出的病历</translation>
    </message>
    <message>
      <source>Records whose patient was left out</source>
      <translation>患者编号未写出的病历</translation>
    </message>
    <message>
      <source>Records whose metadata was left out</source>
      <translation>附加信息未写出的病历</translation>
    </message>
    <message>
      <source>Records whose split was left out</source>
      <translation>数据划分未写出的病历</translation>
    </message>
    <message>
      <source>Records with a model's entities, which this format cannot tell from a person's</source>
      <translation>含模型标注的病历（此格式无法与人工标注区分）</translation>
    </message>
    <message>
      <source>Unzipped, the file has {size} MB, and the limit is {limit} MB. Divide it into smaller files.</source>
      <translation>文件解压后有 {size} MB，上限为 {limit} MB。请拆分成较小的文件。</translation>
    </message>
    <message>
      <source>The file has a password or is in the old Office format. Save a copy as .xlsx or .docx without a password.</source>
      <translation>文件设有密码，或是旧版 Office 格式。请另存一份不带密码的 .xlsx 或 .docx。</translation>
    </message>
    <message>
      <source>The file is damaged, or is not what its name says. Open it in Office and save it again.</source>
      <translation>文件已损坏，或内容与扩展名不符。请用 Office 打开后重新保存。</translation>
    </message>
  </context>
</TS>
