<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{project} did not pass the check.</source>
      <translation>{project} 未通过检查。</translation>
    </message>
    <message>
      <source>Running jobs for {project}. Press Ctrl+C to stop.</source>
      <translation>正在为 {project} 工作。按 Ctrl+C 停止。</translation>
    </message>
    <message>
      <source>{path} is a model for the language {language}. Leave out --language, or choose another file.</source>
      <translation>{path} 是用于语言 {language} 的模型。请去掉 --language，或另选一个文件。</translation>
    </message>
    <message>
      <source>“{given}” is not a match. Write it as THEIRS=OURS.</source>
      <translation>“{given}”不是有效的对应关系。请写成“模型的标签=项目的标签”。</translation>
    </message>
    <message>
      <source>{problems}</source>
      <translation>{problems}</translation>
    </message>
    <message>
      <source>{problems}
Fix them, or skip them with --skip-bad.</source>
      <translation>{problems}
请修正这些问题，或用 --skip-bad 导入其余内容。</translation>
    </message>
    <message>
      <source>“{given}” is not a group. Write it as NAME=TERM,CODE.</source>
      <translation>“{given}”不是分组。请写成 名称=术语,编码。</translation>
    </message>
    <message>
      <source>{file} cannot be written: {cause}. Nothing was changed. Check the free space and your permissions, and close the file in other programs.</source>
      <translation>无法写入 {file}：{cause}。未做任何更改。请检查剩余空间和权限，并在其他程序中关闭该文件。</translation>
    </message>
    <message>
      <source>The shortcut {path} could not be made: {cause} Check that you may write there.</source>
      <translation>无法创建快捷方式 {path}：{cause} 请检查您是否有该位置的写入权限。</translation>
    </message>
    <message>
      <source>{path} holds no confirmed entities that this experiment can use. Give a labelled corpus.</source>
      <translation>{path} 中没有可用于本实验的已确认实体。请提供已标注的语料。</translation>
    </message>
    <message>
      <source>{title}: {stage}</source>
      <translation>{title}：{stage}</translation>
    </message>
    <message>
      <source>{path} cannot be written: {cause}. Close it in other programs, or give another folder with --out.</source>
      <translation>无法写入 {path}：{cause}。请在其他程序中关闭它，或用 --out 指定其他文件夹。</translation>
    </message>
    <message>
      <source>Every labelled record is held out as dev. Give some to train on.</source>
      <translation>所有已标注的病历都属于验证集。请提供一些用于训练的病历。</translation>
    </message>
    <message>
      <source>The XML holds no BioC document.</source>
      <translation>该 XML 中没有 BioC 文档。</translation>
    </message>
    <message>
      <source>The annotation has no infon with the key “type”, so its label is unknown.</source>
      <translation>该标注没有键为“type”的 infon，无法得知其标签。</translation>
    </message>
    <message>
      <source>The infons of BioC passages and sentences were left out</source>
      <translation>BioC 段落和句子的 infon 未导入</translation>
    </message>
    <message>
      <source>Names were spelt differently to suit brat's visual.conf</source>
      <translation>为适应 brat 的 visual.conf，部分名称改了写法</translation>
    </message>
    <message>
      <source>An entity line must be an id, a tab, a label and offsets, a tab, and the text.</source>
      <translation>实体行应为：编号、制表符、标签和位置、制表符、实体文字。</translation>
    </message>
    <message>
      <source>The line is not a brat annotation: an id such as T1, A1, R1, E1, N1, #1 or *, a tab, a type and what it refers to.</source>
      <translation>此行不是 brat 标注。应为编号（如 T1、A1、R1、E1、N1、#1 或 *）、制表符、类型及所指对象。</translation>
    </message>
    <message>
      <source>An argument must be written as Role:ID.</source>
      <translation>参数应写作 Role:ID。</translation>
    </message>
    <message>
      <source>The id {id} is already used on line {line}.</source>
      <translation>编号 {id} 已在第 {line} 行使用。</translation>
    </message>
    <message>
      <source>{id} already has another value of {name}.</source>
      <translation>{id} 的 {name} 已有另一个值。</translation>
    </message>
    <message>
      <source>Other tools will take model-labelled records for a person's work</source>
      <translation>其他工具会把模型标注的病历当作人工标注</translation>
    </message>
    <message>
      <source>Only the .cner.json file beside each record says who labelled it, so tell whoever receives them.</source>
      <translation>只有每份病历旁的 .cner.json 文件记有标注来源，请告知接收方。</translation>
    </message>
    <message>
      <source>Other tools will take the unconfirmed text of some records as having no entities</source>
      <translation>其他工具会把部分病历中未确认的文本当作没有实体</translation>
    </message>
    <message>
      <source>Only the .cner.json file beside each record says what is confirmed. For other tools, export only the confirmed text.</source>
      <translation>只有每份病历旁的 .cner.json 文件记有确认范围。供其他工具使用时，请只导出已确认的文本。</translation>
    </message>
    <message>
      <source>Plain text (txt)</source>
      <translation>纯文本（txt）</translation>
    </message>
    <message>
      <source>There is no format “{name}”. Choose from: {names}.</source>
      <translation>没有“{name}”这种格式。可选：{names}。</translation>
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
      <source>ICRC: one character on each line, in both tagging schemes</source>
      <translation>ICRC：每行一个字，含两种标记方案</translation>
    </message>
    <message>
      <source>CoNLL: the tokens and tags of confirmed sentences</source>
      <translation>CoNLL：已确认句子的词元和标记</translation>
    </message>
    <message>
      <source>CCKS 2017: contiguous entities only</source>
      <translation>CCKS 2017：仅连续实体</translation>
    </message>
    <message>
      <source>eHealth-KD: key phrases and relations</source>
      <translation>eHealth-KD：关键短语及关系</translation>
    </message>
    <message>
      <source>The line is not a mention, start, end and category with tabs between.</source>
      <translation>此行应为实体文字、起点、终点和类别，以制表符分隔。</translation>
    </message>
    <message>
      <source>Discontiguous entities were left out</source>
      <translation>不连续实体未导出</translation>
    </message>
    <message>
      <source>To keep them, export as brat or JSON lines.</source>
      <translation>如需保留，请导出为 brat 或 JSON lines。</translation>
    </message>
    <message>
      <source>The text seems to have labels written into it, such as “{example}”, in a form that is not read here. Convert them to brat or jsonl. If this is part of the text, keep it as it is (--keep-markup).</source>
      <translation>文本中似乎夹有标注（如“{example}”），这种形式在此无法读取。请转换为 brat 或 jsonl。如果它本就是文本的一部分，可原样保留（--keep-markup）。</translation>
    </message>
    <message>
      <source>The field “{key}” seems to hold labels, in a form that is not read. Convert them to “entities” with “start”, “end” and “label”, or leave out this field (--drop-column) or all labels (--text-only).</source>
      <translation>字段“{key}”似乎含有标注，但其形式无法读取。请改写为带“start”“end”“label”的“entities”，或舍弃此字段（--drop-column），或不导入任何标注（--text-only）。</translation>
    </message>
    <message>
      <source>a table of labels with their offsets</source>
      <translation>带偏移量的标注表</translation>
    </message>
    <message>
      <source>terms with their labels, which can be imported as a dictionary</source>
      <translation>术语及其标签（可作为词典导入）</translation>
    </message>
    <message>
      <source>UIMA CAS</source>
      <translation>UIMA CAS 标注</translation>
    </message>
    <message>
      <source>Knowtator annotations</source>
      <translation>Knowtator 标注</translation>
    </message>
    <message>
      <source>a GATE document</source>
      <translation>GATE 文档</translation>
    </message>
    <message>
      <source>i2b2 annotations</source>
      <translation>i2b2 标注</translation>
    </message>
    <message>
      <source>brat annotations, which are read as NAME.ann beside NAME.txt</source>
      <translation>brat 标注（须命名为 NAME.ann 并与 NAME.txt 放在一起）</translation>
    </message>
    <message>
      <source>an old version of WebAnno TSV</source>
      <translation>旧版 WebAnno TSV</translation>
    </message>
    <message>
      <source>XML with the offsets of labels</source>
      <translation>带标注偏移量的 XML</translation>
    </message>
    <message>
      <source>a list of labels with their offsets</source>
      <translation>带偏移量的标注列表</translation>
    </message>
    <message>
      <source>{file} has no column “{name}”. Its columns are: {columns}.</source>
      <translation>{file} 中没有“{name}”列。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>{file}: no row has both a code and a name.</source>
      <translation>{file}：没有同时包含编码和名称的行。</translation>
    </message>
    <message>
      <source>{file}: a column of codes and a column of names were not found. Choose them from {columns}: one for the codes (--code-column), and one for the names (--name-column).</source>
      <translation>{file}：未找到编码列和名称列。请从 {columns} 中选择编码列（--code-column）和名称列（--name-column）。</translation>
    </message>
    <message>
      <source>Rows without a code or without a name were left out</source>
      <translation>缺少编码或名称的行已略过</translation>
    </message>
    <message>
      <source>A spreadsheet seems to have turned a code into the date or rounded number “{code}”. Format the column as text, and enter the code again.</source>
      <translation>电子表格似乎把编码变成了日期或近似数“{code}”。请把该列设为文本格式，再重新输入编码。</translation>
    </message>
    <message>
      <source>“{text}” is too long for a code and name.</source>
      <translation>“{text}”过长，不像是编码和名称。</translation>
    </message>
    <message>
      <source>Reading row {number}</source>
      <translation>正在读取第 {number} 行</translation>
    </message>
    <message>
      <source>The lines have {count} columns. Choose tag columns (--tag-column) among them, and leave the column of tokens.</source>
      <translation>每行有 {count} 列。请从中选择标记列（--tag-column），不要选字词所在的列。</translation>
    </message>
    <message>
      <source>The columns {columns} all hold tags, perhaps a person's and a model's. Choose the one to read (--tag-column), or several if they are layers of nested entities.</source>
      <translation>第 {columns} 列都是标记，可能分别来自人工和模型。请选择要读取的一列（--tag-column）；如果它们是嵌套实体的各层，可以选多列。</translation>
    </message>
    <message>
      <source>The tokens are a model's word pieces, such as [CLS] or ##ing, so the text cannot be restored. Import the file that they were made from.</source>
      <translation>文件中是模型切分的子词（如 [CLS]、##ing），无法还原文本。请导入生成它的原始文件。</translation>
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
      <source>The line is not a token with a tag such as O or B-Disease, in the {count} columns that the other lines have: “{line}”.</source>
      <translation>此行不像其他行那样有 {count} 列，或缺少 O、B-Disease 之类的标记：“{line}”。</translation>
    </message>
    <message>
      <source>CoNLL holds no record names, label names or whitespace.</source>
      <translation>CoNLL 格式不保存病历名称、标签名称和空白字符。</translation>
    </message>
    <message>
      <source>Entities that {scheme} tags cannot hold were left out</source>
      <translation>{scheme} 标记无法表示的实体未导出</translation>
    </message>
    <message>
      <source>To keep them, choose another tagging scheme, or export as brat or JSON lines.</source>
      <translation>如需保留，请换一种标记方案，或导出为 brat 或 JSON lines。</translation>
    </message>
    <message>
      <source>The unconfirmed text of some records was left out</source>
      <translation>部分病历中未确认的文本未导出</translation>
    </message>
    <message>
      <source>Confirm those sentences and export again.</source>
      <translation>请确认这些句子后重新导出。</translation>
    </message>
    <message>
      <source>Some records' files were given another name</source>
      <translation>部分病历的文件改用了别的名称</translation>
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
      <source>The record has more entities than the limit of {limit:,}.</source>
      <translation>病历的实体数超过上限 {limit:,}。</translation>
    </message>
    <message>
      <source>This {type} refers to something that is missing or faulty.</source>
      <translation>此 {type} 所指的对象缺失或有误。</translation>
    </message>
    <message>
      <source>Links were left out or shortened because one of their entities was deleted or left out</source>
      <translation>部分关联的实体已删除或未导出，这些关联未导出或已缩减</translation>
    </message>
    <message>
      <source>A link's kind must be one of {kinds}.</source>
      <translation>关联的 kind 须为以下之一：{kinds}。</translation>
    </message>
    <message>
      <source>Two entities or links of the record have the same id.</source>
      <translation>病历中有两个实体或关联的编号相同。</translation>
    </message>
    <message>
      <source>Links that this format cannot hold were left out</source>
      <translation>此格式无法保存的关联未导出</translation>
    </message>
    <message>
      <source>To keep them, export as JSON lines.</source>
      <translation>如需保留，请导出为 JSON lines。</translation>
    </message>
    <message>
      <source>Its text file, {name}, is not in the same folder.</source>
      <translation>同一文件夹中没有它的文本文件 {name}。</translation>
    </message>
    <message>
      <source>{what} ({count:,}): {names}</source>
      <translation>{what}（{count:,}）：{names}</translation>
    </message>
    <message>
      <source>{statement}
{remedy}</source>
      <translation>{statement}
{remedy}</translation>
    </message>
    <message>
      <source>{what} ({count:,}).</source>
      <translation>{what}（{count:,}）。</translation>
    </message>
    <message>
      <source>It cannot be read: {reason}. Check that it is there and open in no other program.</source>
      <translation>无法读取：{reason}。请确认文件存在，且未被其他程序占用。</translation>
    </message>
    <message>
      <source>Fields were left out, as personal details or by your choice</source>
      <translation>属于个人信息或你选择不导入的字段未导入</translation>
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
      <source>Empty files were skipped</source>
      <translation>空文件已跳过</translation>
    </message>
    <message>
      <source>{encoding} is not a known encoding. Try utf-8, utf-16, gb18030, big5 or cp1252.</source>
      <translation>无法识别编码 {encoding}。请尝试 utf-8、utf-16、gb18030、big5 或 cp1252。</translation>
    </message>
    <message>
      <source>The offsets {start}-{end} are not a range of the text, which has {length} characters.</source>
      <translation>位置 {start}-{end} 不是文本中的有效范围，文本共 {length} 个字符。</translation>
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
      <source>The record's id is empty. Give it one.</source>
      <translation>病历的编号为空。请为它指定编号。</translation>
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
      <source>The split “{name}” is not train, dev or test.</source>
      <translation>划分“{name}”不是 train、dev 或 test。</translation>
    </message>
    <message>
      <source>The open layers must be a list of “relations”, “codes” or both.</source>
      <translation>未确认的标注层（open_layers）必须是由“relations”“codes”组成的列表。</translation>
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
      <source>{out} is not an earlier export, or has been changed since, so it was not replaced. Choose another name.</source>
      <translation>{out} 不是之前导出的文件，或导出后被修改过，因此未被替换。请换一个名称。</translation>
    </message>
    <message>
      <source>{out} holds {name}, which no export wrote there or which has been changed since, so nothing was replaced. Choose a new or empty folder.</source>
      <translation>{out} 中的 {name} 不是导出时写入的，或导出后被修改过，因此未替换任何内容。请选择新文件夹或空文件夹。</translation>
    </message>
    <message>
      <source>{out} holds people's labels, which only a new export of the same project may replace. Choose another name.</source>
      <translation>{out} 中有人工标注，只有同一项目的新导出才能替换它。请换一个名称。</translation>
    </message>
    <message>
      <source>{out} already exists. Choose another name, or replace it (--overwrite).</source>
      <translation>{out} 已存在。请换一个名称，或替换它（--overwrite）。</translation>
    </message>
    <message>
      <source>{out} cannot be read, so it was not replaced: {cause}. Close it in other programs, or choose another name.</source>
      <translation>无法读取 {out}，因此未替换：{cause}。请在其他程序中关闭它，或换一个名称。</translation>
    </message>
    <message>
      <source>The attributes of some records were left out</source>
      <translation>部分病历的属性未导出</translation>
    </message>
    <message>
      <source>The notes of some records were left out</source>
      <translation>部分病历的备注未导出</translation>
    </message>
    <message>
      <source>The relations, codes and other links of some records were left out</source>
      <translation>部分病历的关系、编码等关联未导出</translation>
    </message>
    <message>
      <source>The sections of some records were left out</source>
      <translation>部分病历的章节信息未导出</translation>
    </message>
    <message>
      <source>The patient ids of some records were left out</source>
      <translation>部分病历的患者编号未导出</translation>
    </message>
    <message>
      <source>The metadata of some records was left out</source>
      <translation>部分病历的附加信息未导出</translation>
    </message>
    <message>
      <source>The split of some records was left out</source>
      <translation>部分病历的数据划分未导出</translation>
    </message>
    <message>
      <source>Some records have a model's entities, which this format cannot tell from a person's</source>
      <translation>部分病历含有模型标注的实体，此格式无法把它们与人工标注区分</translation>
    </message>
    <message>
      <source>Records that are not wholly confirmed were left out</source>
      <translation>未全部确认的病历未导出</translation>
    </message>
    <message>
      <source>Confirm the rest of them, or export only the confirmed text.</source>
      <translation>请确认其余句子，或只导出已确认的文本。</translation>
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
      <source>An ehealthkd text must be named input_X.txt.</source>
      <translation>ehealthkd 的文本文件须命名为 input_X.txt。</translation>
    </message>
    <message>
      <source>The line is not an id, offsets, label and text with tabs between.</source>
      <translation>此行应为编号、位置、标签和文字，以制表符分隔。</translation>
    </message>
    <message>
      <source>The line is not a relation and two ids with tabs between.</source>
      <translation>该行不是以制表符分隔的一个关系和两个编号。</translation>
    </message>
    <message>
      <source>The line is not one character, an offset and two tags with tabs between.</source>
      <translation>此行应为一个字符、位置和两个标记，以制表符分隔。</translation>
    </message>
    <message>
      <source>“{tag}” is not a multi-label tag that can follow “{before}”.</source>
      <translation>“{tag}”不是可以跟在“{before}”之后的 multi-label 标记。</translation>
    </message>
    <message>
      <source>No line has a character, an offset and two tags with tabs between.</source>
      <translation>没有任何一行是以制表符分隔的字符、位置和两个标记。</translation>
    </message>
    <message>
      <source>The offset is {found} but should be {expected}, so a line is missing or repeated.</source>
      <translation>位置应为 {expected}，却是 {found}，说明有缺行或重复行。</translation>
    </message>
    <message>
      <source>Lines without a tab were taken as comments</source>
      <translation>没有制表符的行已当作注释</translation>
    </message>
    <message>
      <source>Check that they hold no text of a record.</source>
      <translation>请检查这些行是否含有病历文本。</translation>
    </message>
    <message>
      <source>Some entities are only in the multi-label column, because biohd1234 tags cannot hold them</source>
      <translation>部分实体无法用 biohd1234 标记表示，只写在多标签列中</translation>
    </message>
    <message>
      <source>Read the multi-label column to get them all.</source>
      <translation>读取多标签列即可得到全部实体。</translation>
    </message>
    <message>
      <source>Several people labelled this record differently: {names}. Read one person's labels at a time (--labelled-by).</source>
      <translation>多人对这份病历的标注不一致：{names}。请每次只读取一个人的标注（--labelled-by）。</translation>
    </message>
    <message>
      <source>The files hold no labels by “{name}”. They name these people: {names}.</source>
      <translation>文件中没有“{name}”的标注。其中的标注者有：{names}。</translation>
    </message>
    <message>
      <source>Some files do not show where their entities end, so each end offset was taken as the last character</source>
      <translation>部分文件看不出实体在何处结束，已把结束位置当作最后一个字</translation>
    </message>
    <message>
      <source>Check that the entities are not one character too long.</source>
      <translation>请检查实体是否多了一个字。</translation>
    </message>
    <message>
      <source>doccano gave some labels only a number</source>
      <translation>doccano 只给出了部分标签的编号</translation>
    </message>
    <message>
      <source>Rename them, or put doccano's export of its labels beside the file.</source>
      <translation>请重命名这些标签，或把 doccano 导出的标签文件放在该文件旁。</translation>
    </message>
    <message>
      <source>An entity has neither “fragments” nor “start” and “end”. Rename its fields, choose the file's format (--format), or leave the labels out (--text-only).</source>
      <translation>有实体既没有“fragments”，也没有“start”和“end”。请修改字段名、指定文件格式（--format），或不导入标注（--text-only）。</translation>
    </message>
    <message>
      <source>The offsets may count words and not characters. Give each entity its “text”, which settles that, or say that they count characters (--offsets).</source>
      <translation>这些偏移量可能按词计数，而不是按字符计数。请为每个实体写上“text”以便确定，或指明它们按字符计数（--offsets）。</translation>
    </message>
    <message>
      <source>An entity must be an object, or a list of start, end and label. To take only the text, leave the labels out (--text-only).</source>
      <translation>实体必须是对象，或由起点、终点和标签组成的列表。如只需文本，可不导入标注（--text-only）。</translation>
    </message>
    <message>
      <source>The text has a character such as 𠮷 or an emoji, which some tools count as two, so it is not known where this entity lies. Choose utf-16 if doccano or another web page made the offsets, and characters if a script did (--offsets).</source>
      <translation>文本含有 𠮷 或表情符号之类的字符，有些工具把它算作两个，因此无法确定此实体的位置。偏移量若来自 doccano 等网页工具，请选 utf-16；若来自脚本，请选 characters（--offsets）。</translation>
    </message>
    <message>
      <source>Some fields of the entities were not read</source>
      <translation>实体的部分字段未读取</translation>
    </message>
    <message>
      <source>To keep them, put them under each entity's “attributes”.</source>
      <translation>如需保留，请把它们放到每个实体的“attributes”下。</translation>
    </message>
    <message>
      <source>The answer “{answer}” is not accept, reject or ignore.</source>
      <translation>回答“{answer}”不是 accept、reject 或 ignore。</translation>
    </message>
    <message>
      <source>The labels of rejected or ignored examples were left out</source>
      <translation>被拒绝或忽略的样例，其标注未导入</translation>
    </message>
    <message>
      <source>Relations were left out because one of their ends is not an entity</source>
      <translation>部分关系有一端不是实体，未导入</translation>
    </message>
    <message>
      <source>The field “text” is missing. Choose the field that holds the text (--text-column): {fields}.</source>
      <translation>缺少字段“text”。请选择文本所在的字段（--text-column）：{fields}。</translation>
    </message>
    <message>
      <source>The field “{key}” seems to hold labels, in a layout that is not read. Convert the file to lines with “text” and “entities”, or to CoNLL.</source>
      <translation>字段“{key}”似乎含有标注，但其结构无法读取。请把文件转换为每行带“text”和“entities”的形式，或转换为 CoNLL。</translation>
    </message>
    <message>
      <source>This seems to be one entity, not a record. List each record's entities under “entities”, beside its “text”, or leave the labels out (--text-only).</source>
      <translation>这似乎是一个实体，而不是一份病历。请把每份病历的实体列在与“text”并列的“entities”下，或不导入标注（--text-only）。</translation>
    </message>
    <message>
      <source>Each item of “{key}” must be an object.</source>
      <translation>“{key}”的每一项须为对象。</translation>
    </message>
    <message>
      <source>Some fields of the records were not read</source>
      <translation>病历的部分字段未读取</translation>
    </message>
    <message>
      <source>Check that they hold nothing that you need.</source>
      <translation>请检查其中是否有需要的内容。</translation>
    </message>
    <message>
      <source>Fields kept as metadata</source>
      <translation>作为附加信息保留的字段</translation>
    </message>
    <message>
      <source>It is not clear which field of the tasks holds the text, or several do. Choose one (--text-column): {fields}.</source>
      <translation>无法确定任务的哪个字段是文本，或有多个字段都是。请选择一个（--text-column）：{fields}。</translation>
    </message>
    <message>
      <source>The task holds only the address of its text. Put the texts into the tasks, and export them again.</source>
      <translation>此任务只含文本的地址。请把文本写入任务后重新导出。</translation>
    </message>
    <message>
      <source>Some tasks have labels on other texts, which were left out</source>
      <translation>部分任务在其他文本上的标注未导入</translation>
    </message>
    <message>
      <source>To get them, import the file again with another field as the text (--text-column).</source>
      <translation>如需导入，请改选另一个字段作为文本（--text-column），再导入一次。</translation>
    </message>
    <message>
      <source>The drafts of tasks that nobody submitted were left out</source>
      <translation>未提交任务的草稿未导入</translation>
    </message>
    <message>
      <source>To keep them, submit them in Label Studio and export again.</source>
      <translation>如需保留，请在 Label Studio 中提交后重新导出。</translation>
    </message>
    <message>
      <source>A result of the type “{type}” is not a span of plain text. Only projects that label a Text tag are read.</source>
      <translation>“{type}”类型的结果不是纯文本中的片段。只能读取对 Text 标签做标注的项目。</translation>
    </message>
    <message>
      <source>Label Studio's JSON-MIN and CSV exports have no relations and no choices for each entity</source>
      <translation>Label Studio 的 JSON-MIN 和 CSV 导出不含关系和各实体的选项</translation>
    </message>
    <message>
      <source>If the project has any, export it from Label Studio as JSON.</source>
      <translation>如果项目中有这些内容，请从 Label Studio 导出为 JSON。</translation>
    </message>
    <message>
      <source>A MedTator or MAE file has one TEXT element, which holds only text.</source>
      <translation>MedTator 或 MAE 文件应有且只有一个 TEXT 元素，且其中只含文本。</translation>
    </message>
    <message>
      <source>Relations to a tag of the whole document were left out</source>
      <translation>指向整篇文档标签的关系未导入</translation>
    </message>
    <message>
      <source>XML elements that MedTator does not write were left out</source>
      <translation>不属于 MedTator 格式的 XML 元素未导入</translation>
    </message>
    <message>
      <source>{folder} is left from an earlier export and may hold record text. Please delete it.</source>
      <translation>{folder} 是之前导出时留下的，可能含有病历文本。请将其删除。</translation>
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
      <source>This PDF is a scan: its pages are pictures, with no text to read. Run text recognition (OCR) on it, or export the note as text or .docx.</source>
      <translation>此 PDF 是扫描件：页面都是图片，没有可读取的文字。请先做文字识别（OCR），或把病历导出为文本或 .docx。</translation>
    </message>
    <message>
      <source>Part of this PDF is a scan: these pages are pictures, with no text to read: {pages}. Run text recognition (OCR) on it, or save a copy without those pages.</source>
      <translation>此 PDF 有一部分是扫描件，以下页面是图片，没有可读取的文字：{pages}。请先做文字识别（OCR），或另存一份不含这些页面的副本。</translation>
    </message>
    <message>
      <source>A font of this PDF does not say which characters it draws, so the text of these pages would be garbled: {pages}. Run text recognition (OCR) on it, or export the note as text or .docx.</source>
      <translation>此 PDF 的某种字体没有注明所画的是什么字，以下页面读出来会是乱码：{pages}。请先做文字识别（OCR），或把病历导出为文本或 .docx。</translation>
    </message>
    <message>
      <source>The file is damaged, or is not a PDF. Export it again from the program that made it.</source>
      <translation>文件已损坏，或不是 PDF。请从生成它的程序重新导出。</translation>
    </message>
    <message>
      <source>The text of some scans was recognised by OCR and may have errors</source>
      <translation>部分扫描件的文本由 OCR 识别，可能有错</translation>
    </message>
    <message>
      <source>The file has more pages than the limit of {limit:,}. Divide it.</source>
      <translation>文件页数超过 {limit:,} 页的上限。请拆分。</translation>
    </message>
    <message>
      <source>The PDF has a password. Open it, and save a copy without the password.</source>
      <translation>此 PDF 设有密码。请打开它，另存一份不带密码的副本。</translation>
    </message>
    <message>
      <source>Compare these records with the original files.</source>
      <translation>请对照原文件核对这些病历。</translation>
    </message>
    <message>
      <source>A PubTator line must be ID|t|title, ID|a|abstract, or follow them with tabs between its columns: ID, start, end, mention and type, or ID, relation and two codes.</source>
      <translation>PubTator 的每一行应为 ID|t|标题、ID|a|摘要，或位于其后并以制表符分列：ID、起点、终点、原文和类型，或 ID、关系和两个编码。</translation>
    </message>
    <message>
      <source>The line belongs to {found}, but comes after the text of {name}.</source>
      <translation>该行属于 {found}，却位于 {name} 的文本之下。</translation>
    </message>
    <message>
      <source>The archive is damaged, or is not a .zip file. Copy or pack it again.</source>
      <translation>压缩包已损坏，或不是 .zip 文件。请重新复制或压缩。</translation>
    </message>
    <message>
      <source>The archive holds more files than the limit of {limit:,}. Unpack it and import the folder.</source>
      <translation>压缩包中的文件数超过上限 {limit:,}。请解压后导入文件夹。</translation>
    </message>
    <message>
      <source>The archive has a password. Unpack it and import the folder.</source>
      <translation>压缩包设有密码。请解压后导入文件夹。</translation>
    </message>
    <message>
      <source>The archive is compressed in a way that is not read. Unpack it and import the folder.</source>
      <translation>无法读取此压缩包所用的压缩方式。请解压后导入文件夹。</translation>
    </message>
    <message>
      <source>The archive unpacks to {size} MB where the limit is {limit} MB. Unpack it and import the folder.</source>
      <translation>压缩包解压后有 {size} MB，上限为 {limit} MB。请解压后导入文件夹。</translation>
    </message>
    <message>
      <source>Two files in the archive have one name. Unpack it and rename one.</source>
      <translation>压缩包中有两个同名文件。请解压并重命名其中一个。</translation>
    </message>
    <message>
      <source>This is an archive inside an archive. Unpack the outer one.</source>
      <translation>这是压缩包中的压缩包。请先解压外层。</translation>
    </message>
    <message>
      <source>This is neither a file nor a folder.</source>
      <translation>这既不是文件，也不是文件夹。</translation>
    </message>
    <message>
      <source>Files of a kind that is not read were skipped</source>
      <translation>无法读取的文件类型已跳过</translation>
    </message>
    <message>
      <source>If they hold records, save them as text, Word or Excel files.</source>
      <translation>如果其中有病历，请另存为文本、Word 或 Excel 文件。</translation>
    </message>
    <message>
      <source>This file is in the format {found}, not {wanted}.</source>
      <translation>这是 {found} 格式，不是 {wanted}。</translation>
    </message>
    <message>
      <source>{name}, beside it, seems to hold {what}, and cannot be read as it is. Convert both to brat or jsonl, or import the text without its labels (--text-only).</source>
      <translation>同一文件夹中的 {name} 似乎含有{what}，无法直接读取。请将两者转换为 brat 或 jsonl，或只导入文本、不要标注（--text-only）。</translation>
    </message>
    <message>
      <source>Its format could not be recognised. Choose the format (--format).</source>
      <translation>无法识别其格式。请选择格式（--format）。</translation>
    </message>
    <message>
      <source>one token on each line, with tags of an unknown kind</source>
      <translation>每行一个字词及其标记（标记类型不明）</translation>
    </message>
    <message>
      <source>This seems to hold {what}, and cannot be read as it is. Convert it to brat, jsonl or conll. If it is a record, choose the format txt (--format).</source>
      <translation>此文件似乎含有{what}，无法直接读取。请转换为 brat、jsonl 或 conll。如果它是一份病历，请选择 txt 格式（--format）。</translation>
    </message>
    <message>
      <source>This seems to hold {what}, and cannot be read as it is. Convert it to brat, jsonl or conll, or import the texts without their labels (--text-only).</source>
      <translation>此文件似乎含有{what}，无法直接读取。请转换为 brat、jsonl 或 conll，或只导入文本、不要标注（--text-only）。</translation>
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
      <source>This is doccano's list of labels. Import the export of its records.</source>
      <translation>这是 doccano 的标签列表。请导入它导出的病历文件。</translation>
    </message>
    <message>
      <source>This may be a table or one record. Choose the format csv or txt (--format).</source>
      <translation>这可能是表格，也可能是一份病历。请选择 csv 或 txt 格式（--format）。</translation>
    </message>
    <message>
      <source>labels written into the text, such as “{example}”</source>
      <translation>夹在文本中的标注（如“{example}”）</translation>
    </message>
    <message>
      <source>This looks like ccks2017 entities, but its .txtoriginal.txt is missing. If it is a record, choose the format txt (--format).</source>
      <translation>这像是 ccks2017 的实体文件，但同一文件夹中没有对应的 .txtoriginal.txt。如果它是病历，请选择 txt 格式（--format）。</translation>
    </message>
    <message>
      <source>labels saved by {tool}</source>
      <translation>由 {tool} 保存的标注</translation>
    </message>
    <message>
      <source>Some records contain HTML references such as &amp;nbsp;</source>
      <translation>部分病历含有 &amp;nbsp; 等 HTML 字符引用</translation>
    </message>
    <message>
      <source>To turn them into characters, undo this import and import again with decoding (--decode-html).</source>
      <translation>如需转换成字符，请撤销本次导入，选择解码（--decode-html）后重新导入。</translation>
    </message>
    <message>
      <source>The document seems to hold tags or offsets of labels, which are not read from it. Save them as text. If they are part of the record, keep them (--keep-markup).</source>
      <translation>文档中似乎含有标记或标注的偏移量，无法从文档中读取。请另存为文本文件。如果它们本就是病历的一部分，可原样保留（--keep-markup）。</translation>
    </message>
    <message>
      <source>The record {name}: {cause}</source>
      <translation>病历 {name}：{cause}</translation>
    </message>
    <message>
      <source>Fields that say who annotated and when were left out</source>
      <translation>记录标注者和标注时间的字段未导入</translation>
    </message>
    <message>
      <source>Some attributes have too many values, so the rest were kept in the entities' notes</source>
      <translation>部分属性取值过多，其余取值已写入实体的备注</translation>
    </message>
    <message>
      <source>The file is damaged, or is not what its name says. Open it in Office and save it again.</source>
      <translation>文件已损坏，或内容与扩展名不符。请用 Office 打开后重新保存。</translation>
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
      <source>Offsets that counted UTF-16 units were moved to match</source>
      <translation>按 UTF-16 单元计数的偏移量已作调整</translation>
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
      <source>End offsets that pointed at the last character were moved to match</source>
      <translation>指向最后一个字的结束位置已调整到与文本一致</translation>
    </message>
    <message>
      <source>Offsets that counted tokens were moved to match</source>
      <translation>按词计数的偏移量已作调整</translation>
    </message>
    <message>
      <source>Entities in unconfirmed sentences were left out</source>
      <translation>未确认句子中的实体未导出</translation>
    </message>
    <message>
      <source>Records without any entity were taken as unread</source>
      <translation>没有任何实体的病历已按未读处理</translation>
    </message>
    <message>
      <source>An offset was expected, but the file has “{value}”.</source>
      <translation>此处应为偏移量，却是“{value}”。</translation>
    </message>
    <message>
      <source>The file was read as {own}, and its text as gb18030. If both are GBK, choose that encoding (--encoding).</source>
      <translation>此文件按 {own} 读取，而它的文本按 gb18030 读取。如果两者都是 GBK，请选择该编码（--encoding）。</translation>
    </message>
    <message>
      <source>If someone has read them and found none, import them again as having no entities (--empty-ann confirmed).</source>
      <translation>如果已有人读过并确认没有实体，请按“没有实体”重新导入（--empty-ann confirmed）。</translation>
    </message>
    <message>
      <source>The offsets are not written as “start end” or “start end;start end”.</source>
      <translation>位置应写作“起点 终点”或“起点 终点;起点 终点”。</translation>
    </message>
    <message>
      <source>Annotations that cover no text were left out, with whatever refers to them</source>
      <translation>未覆盖任何文本的标注及引用它们的内容未导入</translation>
    </message>
    <message>
      <source>Relations were left out because no entity has one of their codes</source>
      <translation>部分关系有一端的编码不属于任何实体，未导入</translation>
    </message>
    <message>
      <source>Relations that join nothing were left out</source>
      <translation>未连接任何对象的关系未导入</translation>
    </message>
    <message>
      <source>In some records, relations between codes were put on the first mention of each code</source>
      <translation>部分病历中，编码之间的关系已连到各编码首次出现的实体上</translation>
    </message>
    <message>
      <source>Documents without text were skipped</source>
      <translation>没有文本的文档已跳过</translation>
    </message>
    <message>
      <source>Tags of a whole document were kept as metadata</source>
      <translation>整篇文档的标签已保存为附加信息</translation>
    </message>
    <message>
      <source>Some documents have a symbol or formula that could not be read and is shown as �</source>
      <translation>部分文档中有无法读取的符号或公式，显示为 �</translation>
    </message>
    <message>
      <source>The struck-out text of some documents was left out</source>
      <translation>部分文档中带删除线的文字未导入</translation>
    </message>
    <message>
      <source>The XML uses an entity of its own, &amp;{name};, which is not read for safety. Replace it with its text.</source>
      <translation>该 XML 使用了自定义的实体引用 &amp;{name};，出于安全考虑不予读取。请把它替换为对应的文字。</translation>
    </message>
    <message>
      <source>One XML element is larger than the limit of {limit} MB. Divide the document.</source>
      <translation>某个 XML 元素超过了 {limit} MB 的上限。请拆分该文档。</translation>
    </message>
    <message>
      <source>The XML is damaged at column {column} ({reason}). Export the file again.</source>
      <translation>XML 在第 {column} 列处已损坏（{reason}）。请重新导出该文件。</translation>
    </message>
    <message>
      <source>A quotation mark is not closed, or is not doubled inside a quoted cell. Mend it, or save the table as .xlsx.</source>
      <translation>有引号未闭合，或单元格内的引号未写成两个。请修改，或把表格另存为 .xlsx。</translation>
    </message>
    <message>
      <source>entities with their offsets</source>
      <translation>实体及其位置</translation>
    </message>
    <message>
      <source>a tag for each character or word</source>
      <translation>逐字或逐词的标记</translation>
    </message>
    <message>
      <source>text with labels written into it</source>
      <translation>写入了标注的文本</translation>
    </message>
    <message>
      <source>lists of entities</source>
      <translation>实体列表</translation>
    </message>
    <message>
      <source>These columns seem to hold labels ({kind}), which are not read from such a table: {columns}. To keep the labels, export them as brat or JSON lines. To import the text without them, choose text only (--text-only) or leave the columns out (--drop-column).</source>
      <translation>以下各列似乎是标注（{kind}），无法从这种表格读取：{columns}。要保留标注，请导出为 brat 或 JSON lines。只导入文本，请选择仅文本（--text-only），或不导入这些列（--drop-column）。</translation>
    </message>
    <message>
      <source>This seems to be a table of entities with their offsets, which is not read. Export the labels with their texts as brat or JSON lines.</source>
      <translation>这似乎是一张实体及其位置的表，无法读取。请把标注连同文本导出为 brat 或 JSON lines。</translation>
    </message>
    <message>
      <source>The sheet “{name}” seems to hold labels, which are not read from such a sheet. To keep them, export them as brat or JSON lines. To import the text without them, choose text only (--text-only).</source>
      <translation>工作表“{name}”似乎是标注，无法从这种工作表读取。要保留标注，请导出为 brat 或 JSON lines。只导入文本，请选择仅文本（--text-only）。</translation>
    </message>
    <message>
      <source>It is not clear which column holds the text. The first row must name the columns; choose among them (--text-column): {columns}.</source>
      <translation>无法判断哪一列是正文。第一行须为列名，请从中选择正文列（--text-column）：{columns}。</translation>
    </message>
    <message>
      <source>There is no column “{name}”. The columns are: {columns}.</source>
      <translation>没有“{name}”这一列。现有的列：{columns}。</translation>
    </message>
    <message>
      <source>The sheet has more cells than the limit of {limit:,}. Save it as .xlsx.</source>
      <translation>工作表的单元格数超过 {limit:,} 个的上限。请另存为 .xlsx。</translation>
    </message>
    <message>
      <source>“{value}” cannot be read. Write it like this, as text: {example}</source>
      <translation>无法读取“{value}”。请按此格式以文本填写：{example}</translation>
    </message>
    <message>
      <source>This row labels the record “{name}”, which is not in the sheet “Records”. Put the record back, or delete its rows from the other sheets.</source>
      <translation>这一行标注的病历“{name}”不在“Records”工作表中。请放回该病历，或从其他工作表删除它的各行。</translation>
    </message>
    <message>
      <source>The entity's “start” and “end” do not agree with its “fragments”.</source>
      <translation>实体的“start”和“end”与“fragments”不一致。</translation>
    </message>
    <message>
      <source>These records were exported with entities, but their sheet “Entities” is missing. Import the whole workbook, or choose text only (--text-only).</source>
      <translation>这些病历导出时带有实体，但缺少“Entities”工作表。请导入完整的工作簿，或选择仅文本（--text-only）。</translation>
    </message>
    <message>
      <source>The label {label} is named “{name}” here, but “{usual}” in other rows. Change “label” and “label name” together.</source>
      <translation>标签 {label} 在此行名为“{name}”，在其他行却是“{usual}”。请同时修改“label”和“label name”。</translation>
    </message>
    <message>
      <source>Two records are named “{name}”. Rename one.</source>
      <translation>有两份病历都叫“{name}”。请给其中一份改名。</translation>
    </message>
    <message>
      <source>Several sheets hold text under different columns. Choose one (--sheet): {sheets}.</source>
      <translation>多个工作表含有正文，但列名不同。请选择其中一个（--sheet）：{sheets}。</translation>
    </message>
    <message>
      <source>Some sheets were not read</source>
      <translation>部分工作表未读取</translation>
    </message>
    <message>
      <source>If one holds records, choose it and import the file again (--sheet).</source>
      <translation>如果其中有病历，请选择该工作表（--sheet）再导入一次。</translation>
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
      <source>Label column</source>
      <translation>标注列</translation>
    </message>
    <message>
      <source>Columns kept as metadata</source>
      <translation>作为附加信息保留的列</translation>
    </message>
    <message>
      <source>Columns left out</source>
      <translation>未导入的列</translation>
    </message>
    <message>
      <source>Rows without text were skipped</source>
      <translation>没有文本的行已跳过</translation>
    </message>
    <message>
      <source>Rows were skipped because their text is merged with the row above</source>
      <translation>文本单元格与上一行合并的行已跳过</translation>
    </message>
    <message>
      <source>The row has more cells than the header. Put quotation marks round a text that holds the separator.</source>
      <translation>此行的单元格比表头多。含分隔符的文本请加上英文双引号。</translation>
    </message>
    <message>
      <source>A spreadsheet has rounded the id to {value}. Export the column as text.</source>
      <translation>编号已被表格软件舍入为 {value}。请把该列按文本重新导出。</translation>
    </message>
    <message>
      <source>A spreadsheet has put the error {value} in place of the text or the id. Export the table again, with the column as text.</source>
      <translation>电子表格用错误值 {value} 取代了文本或编号。请把该列设为文本后重新导出。</translation>
    </message>
    <message>
      <source>The row seems to go on in the next line, at “{words}”. Put quotation marks round a text that holds a line break.</source>
      <translation>这一行似乎在下一行的“{words}”处接续。含有换行的文本请加上引号。</translation>
    </message>
    <message>
      <source>There is no sheet “{name}”. The sheets are: {sheets}.</source>
      <translation>没有“{name}”这个工作表。现有的工作表：{sheets}。</translation>
    </message>
    <message>
      <source>An .xlsb workbook cannot be read. Open it in Excel, and save it as .xlsx.</source>
      <translation>无法读取 .xlsb 工作簿。请用 Excel 打开，另存为 .xlsx。</translation>
    </message>
    <message>
      <source>There are more columns than the limit of {limit}.</source>
      <translation>列数超过上限 {limit}。</translation>
    </message>
    <message>
      <source>The labels “{value}” are not a list of entities. Mend the cell, or choose text only (--text-only).</source>
      <translation>标注“{value}”不是实体列表。请修正该单元格，或选择仅文本（--text-only）。</translation>
    </message>
    <message>
      <source>An earlier row has the same text with other labels. Keep one row for each record, with all of its labels.</source>
      <translation>前面有一行文本相同而标注不同。请每份病历只保留一行，并写全其标注。</translation>
    </message>
    <message>
      <source>The workbook is damaged or protected. Open it in Excel, and save it as .xlsx without a password.</source>
      <translation>此工作簿已损坏或受保护。请用 Excel 打开，另存为不带密码的 .xlsx。</translation>
    </message>
    <message>
      <source>The workbook has a password. Save a copy without the password.</source>
      <translation>此工作簿设有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
      <source>The sheet has more rows than Excel allows.</source>
      <translation>工作表的行数超过 Excel 的上限。</translation>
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
      <source>A WebAnno TSV 3 line must start with #, or follow a #Text= line and start like “1-1, tab, 0-2, tab”. If a spreadsheet has changed the file, export it again.</source>
      <translation>WebAnno TSV 3 的每一行应以 # 开头，或位于 #Text= 行之后并形如“1-1、制表符、0-2、制表符”。如果文件被表格软件改动过，请重新导出。</translation>
    </message>
    <message>
      <source>Files were skipped in favour of a curated or annotated version of the same document</source>
      <translation>同一文档已有审定版或标注版，其余文件已跳过</translation>
    </message>
    <message>
      <source>Other annotators' versions of this document are being imported too: {names}. Import one annotator's files at a time, or the curated ones.</source>
      <translation>本次导入还包含其他标注者对该文档的标注：{names}。请每次只导入一位标注者的文件，或导入审定后的文件。</translation>
    </message>
    <message>
      <source>The last sentence has no tokens, so the file seems to be cut short.</source>
      <translation>最后一句没有词元行，文件似乎不完整。</translation>
    </message>
    <message>
      <source>The row has {found} columns, but the layers in the header need {expected}.</source>
      <translation>该行有 {found} 列，但文件头声明的标注层需要 {expected} 列。</translation>
    </message>
    <message>
      <source>Layers that hold no entities were left out</source>
      <translation>不含实体的标注层未导入</translation>
    </message>
    <message>
      <source>The header declares more columns than the limit of {limit:,}.</source>
      <translation>文件头声明的列数超过了 {limit:,} 的上限。</translation>
    </message>
    <message>
      <source>Some documents have pictures or charts, which were not read</source>
      <translation>部分文档中的图片或图表未读取</translation>
    </message>
    <message>
      <source>Part of the document is a file inserted into it, which cannot be read. Open the document in Word and save it again, which merges the two.</source>
      <translation>文档的一部分是插入其中的文件，无法读取。请用 Word 打开文档并重新保存，二者即会合并。</translation>
    </message>
    <message>
      <source>The headers, footers or comments of some documents were not read</source>
      <translation>部分文档的页眉、页脚或批注未读取</translation>
    </message>
    <message>
      <source>The document holds only pictures, with no text to read. Run text recognition (OCR) on them.</source>
      <translation>文档里只有图片，没有可读取的文字。请先做文字识别（OCR）。</translation>
    </message>
    <message>
      <source>A YEDDA label is not written as [@words#Label*]. Mend or remove its marks.</source>
      <translation>有 YEDDA 标注不符合 [@文字#标签*] 的写法。请修正或删去其符号。</translation>
    </message>
    <message>
      <source>Sentences with YEDDA recommendations that nobody accepted were left unconfirmed in some records</source>
      <translation>部分病历中含有未被接受的 YEDDA 推荐，相应句子保持未确认</translation>
    </message>
    <message>
      <source>Label and confirm those sentences here.</source>
      <translation>请在本项目中标注并确认这些句子。</translation>
    </message>
    <message>
      <source>Select characters or click an entity in the ruling first.</source>
      <translation>请先在裁定结果中选择文字或点击实体。</translation>
    </message>
    <message>
      <source>Put the caret inside an entity, where it should be split.</source>
      <translation>请把光标放在实体内要拆分的位置。</translation>
    </message>
    <message>
      <source>An entity must start in the disputed sentence.</source>
      <translation>实体必须从有分歧的这个句子开始。</translation>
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
      <source>Split</source>
      <translation>拆分</translation>
    </message>
    <message>
      <source>(none)</source>
      <translation>（无）</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>标注层</translation>
    </message>
    <message>
      <source>Ruling</source>
      <translation>裁定结果</translation>
    </message>
    <message>
      <source>(not labelled)</source>
      <translation>（未标注此层）</translation>
    </message>
    <message>
      <source>Adjudicated. Press Ctrl+Z to undo.</source>
      <translation>已裁定。按 Ctrl+Z 可撤销。</translation>
    </message>
    <message>
      <source>Decide the marked differences first. Left: {n}.</source>
      <translation>请先处理标出的分歧，还剩 {n} 处。</translation>
    </message>
    <message>
      <source>That version has not labelled this layer. Choose another.</source>
      <translation>该版本未标注此层，请选择其他版本。</translation>
    </message>
    <message>
      <source>Difference {number} of {count}. Press the key beside the right version, with Shift to use it for the whole sentence, or edit the ruling.</source>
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
      <source>Open disputes: {count}</source>
      <translation>待裁定 {count} 句</translation>
    </message>
    <message>
      <source>Records that one of their two annotators has not finished: {count}. Their disputes will appear when both have finished.</source>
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
      <source>Use the version by {name}</source>
      <translation>采用 {name} 的标注</translation>
    </message>
    <message>
      <source>Assertion</source>
      <translation>断言</translation>
    </message>
    <message>
      <source>present</source>
      <translation>肯定</translation>
    </message>
    <message>
      <source>absent</source>
      <translation>否定</translation>
    </message>
    <message>
      <source>possible</source>
      <translation>可能</translation>
    </message>
    <message>
      <source>conditional</source>
      <translation>条件</translation>
    </message>
    <message>
      <source>family</source>
      <translation>家族</translation>
    </message>
    <message>
      <source>Accepted from a suggestion</source>
      <translation>由建议接受而来</translation>
    </message>
    <message>
      <source>{share} sure of label and span. {origin}</source>
      <translation>标签和范围的置信度 {share}。{origin}</translation>
    </message>
    <message>
      <source>Marked directly</source>
      <translation>直接标注</translation>
    </message>
    <message>
      <source>Imported</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Accepted from model {number}</source>
      <translation>接受自模型 {number} 的建议</translation>
    </message>
    <message>
      <source>Accepted from the model</source>
      <translation>由模型建议接受而来</translation>
    </message>
    <message>
      <source>Suggested, {share} sure</source>
      <translation>建议，置信度 {share}</translation>
    </message>
    <message>
      <source>Stopping…</source>
      <translation>正在停止…</translation>
    </message>
    <message>
      <source>The lead's view</source>
      <translation>负责人视图</translation>
    </message>
    <message>
      <source>Review list</source>
      <translation>复核清单</translation>
    </message>
    <message>
      <source>Training and queue settings</source>
      <translation>训练与队列设置</translation>
    </message>
    <message>
      <source>Save the report…</source>
      <translation>保存报告…</translation>
    </message>
    <message>
      <source>There are none yet.</source>
      <translation>暂时还没有。</translation>
    </message>
    <message>
      <source>{count} discontiguous</source>
      <translation>非连续 {count} 个</translation>
    </message>
    <message>
      <source>None of the confirmed entities has a label with attributes.</source>
      <translation>已确认的实体都没有可设置的属性。</translation>
    </message>
    <message>
      <source>No entity is confirmed yet.</source>
      <translation>还没有已确认的实体。</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Other layers</source>
      <translation>其他标注层</translation>
    </message>
    <message>
      <source>Entities by label</source>
      <translation>各标签的实体数</translation>
    </message>
    <message>
      <source>By label</source>
      <translation>按标签</translation>
    </message>
    <message>
      <source>By split</source>
      <translation>按数据集划分</translation>
    </message>
    <message>
      <source>Contiguous</source>
      <translation>连续</translation>
    </message>
    <message>
      <source>Discontiguous</source>
      <translation>非连续</translation>
    </message>
    <message>
      <source>A new model replaces the one in use unless it is clearly worse on the same dev sentences. The oldest versions cannot be used again, but their scores are kept.</source>
      <translation>新模型会取代当前模型，除非它在同一批验证集句子上明显更差。较旧的版本会删除权重，只保留成绩。</translation>
    </message>
    <message>
      <source>No model has been trained. Confirm some sentences and retrain.</source>
      <translation>还没有训练过模型。请先确认一些句子，再重新训练。</translation>
    </message>
    <message>
      <source>Use this version</source>
      <translation>使用此版本</translation>
    </message>
    <message>
      <source>Retrain from the start</source>
      <translation>从头重新训练</translation>
    </message>
    <message>
      <source>Training history</source>
      <translation>训练历史</translation>
    </message>
    <message>
      <source>Waiting for the training process</source>
      <translation>正在等待训练进程</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Retrain</source>
      <translation>重新训练</translation>
    </message>
    <message>
      <source>Version {number} ({model}) is in use.</source>
      <translation>正在使用版本 {number}（{model}）。</translation>
    </message>
    <message>
      <source>No model yet</source>
      <translation>尚无模型</translation>
    </message>
    <message>
      <source>Reading the labels</source>
      <translation>正在读取标注</translation>
    </message>
    <message>
      <source>{low} to {high}, on {entities} entities</source>
      <translation>{low} 至 {high}，基于 {entities} 个实体</translation>
    </message>
    <message>
      <source>The curve begins when a model has been scored on enough held-out sentences.</source>
      <translation>模型在足够多的验证集或测试集句子上评估后，这里会显示学习曲线。</translation>
    </message>
    <message>
      <source>Strict F1, with its 95% interval</source>
      <translation>严格 F1 及其 95% 置信区间</translation>
    </message>
    <message>
      <source>Accepted unchanged</source>
      <translation>原样接受</translation>
    </message>
    <message>
      <source>Import records to begin.</source>
      <translation>请先导入病历。</translation>
    </message>
    <message>
      <source>Training characters</source>
      <translation>训练字数</translation>
    </message>
    <message>
      <source>Active minutes</source>
      <translation>有效工时（分钟）</translation>
    </message>
    <message>
      <source>Advice</source>
      <translation>是否继续标注</translation>
    </message>
    <message>
      <source>No time is known for these labels: they were imported.</source>
      <translation>这些标注是导入的，没有用时记录。</translation>
    </message>
    <message>
      <source>of {total}</source>
      <translation>共 {total}</translation>
    </message>
    <message>
      <source>of {total} suggestions</source>
      <translation>共 {total} 条建议</translation>
    </message>
    <message>
      <source>Version {number}</source>
      <translation>版本 {number}</translation>
    </message>
    <message>
      <source>{characters} characters, {minutes} minutes</source>
      <translation>{characters} 字，{minutes} 分钟</translation>
    </message>
    <message>
      <source>Too few entities to score: {entities}</source>
      <translation>样本太少：仅 {entities} 个实体</translation>
    </message>
    <message>
      <source>Confirmed sentences</source>
      <translation>已确认句子</translation>
    </message>
    <message>
      <source>Finished records</source>
      <translation>已完成病历</translation>
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>F1 on the dev set</source>
      <translation>验证集 F1</translation>
    </message>
    <message>
      <source>of {total}; {started} more begun</source>
      <translation>共 {total} 份；另有 {started} 份已开始</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Learning by text</source>
      <translation>学习曲线：按字数</translation>
    </message>
    <message>
      <source>Learning by time</source>
      <translation>学习曲线：按工时</translation>
    </message>
    <message>
      <source>{project} report</source>
      <translation>{project} 报告</translation>
    </message>
    <message>
      <source>Save as a workbook</source>
      <translation>保存为工作簿</translation>
    </message>
    <message>
      <source>Excel workbook (*.xlsx)</source>
      <translation>Excel 工作簿 (*.xlsx)</translation>
    </message>
    <message>
      <source>Saved {out}. It quotes the records, so keep it as confidential as they are.</source>
      <translation>已保存 {out}。其中引用了病历原文，请与病历同等保密。</translation>
    </message>
    <message>
      <source>Open the sentence</source>
      <translation>打开句子</translation>
    </message>
    <message>
      <source>Use the alternative</source>
      <translation>改用另一种标法</translation>
    </message>
    <message>
      <source>Your answer, which the annotator will see</source>
      <translation>您的答复，标注员会看到</translation>
    </message>
    <message>
      <source>The labels are right</source>
      <translation>标注无误</translation>
    </message>
    <message>
      <source>Remove the flag</source>
      <translation>删除提问</translation>
    </message>
    <message>
      <source>Send the answer</source>
      <translation>发送答复</translation>
    </message>
    <message>
      <source>Flagged</source>
      <translation>有提问</translation>
    </message>
    <message>
      <source>Applies to {count} identical sentences</source>
      <translation>{count} 个相同的句子，将一并处理</translation>
    </message>
    <message>
      <source>Everything</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Flagged sentences</source>
      <translation>有提问的句子</translation>
    </message>
    <message>
      <source>The same text, labelled differently</source>
      <translation>相同文字，标法不同</translation>
    </message>
    <message>
      <source>The model disagrees</source>
      <translation>模型有异议</translation>
    </message>
    <message>
      <source>Check with a model</source>
      <translation>用模型核查</translation>
    </message>
    <message>
      <source>Nothing to review here.</source>
      <translation>没有需要复核的内容。</translation>
    </message>
    <message>
      <source>Questions, then likely mistakes</source>
      <translation>提问与疑似标注错误</translation>
    </message>
    <message>
      <source>Questions hidden until your double-labelling ends: {count}</source>
      <translation>有 {count} 条提问暂不显示，待您参与的双人标注完成后可见</translation>
    </message>
    <message>
      <source>Double-click a row to open its sentence</source>
      <translation>双击一行可打开对应句子</translation>
    </message>
    <message>
      <source>The check is under way. Its findings will appear here.</source>
      <translation>正在核查，结果会显示在这里。</translation>
    </message>
    <message>
      <source>Version {number}: {score}</source>
      <translation>版本 {number}：{score}</translation>
    </message>
    <message>
      <source>F1 {f1}, from {low} to {high}. Precision {precision}, recall {recall}.</source>
      <translation>F1 {f1}，区间 {low} 至 {high}。精确率 {precision}，召回率 {recall}。</translation>
    </message>
    <message>
      <source>Scores appear once a model has been trained and this split has labels.</source>
      <translation>训练过模型且该数据集已有标注后，这里会显示成绩。</translation>
    </message>
    <message>
      <source>Rows: gold labels. Columns: the model's labels</source>
      <translation>行：现有标注；列：模型的结果</translation>
    </message>
    <message>
      <source>The model is given the labelled entities</source>
      <translation>模型使用已标注的实体</translation>
    </message>
    <message>
      <source>No sentence of this split was confirmed when the model was trained.</source>
      <translation>训练该模型时，这个数据集还没有已确认的句子。</translation>
    </message>
    <message>
      <source>{count} entities</source>
      <translation>{count} 个实体</translation>
    </message>
    <message>
      <source>All errors</source>
      <translation>全部错误</translation>
    </message>
    <message>
      <source>Errors with {label}</source>
      <translation>涉及“{label}”的错误</translation>
    </message>
    <message>
      <source>Errors by label</source>
      <translation>混淆矩阵</translation>
    </message>
    <message>
      <source>No errors to list.</source>
      <translation>没有可列出的错误。</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>Layer scores</source>
      <translation>标注层成绩</translation>
    </message>
    <message>
      <source>{which}: {count}</source>
      <translation>{which}：{count}</translation>
    </message>
    <message>
      <source>With 95% intervals</source>
      <translation>附 95% 置信区间</translation>
    </message>
    <message>
      <source>F1 by label</source>
      <translation>各标签的 F1</translation>
    </message>
    <message>
      <source>F1 by kind</source>
      <translation>各类别的 F1</translation>
    </message>
    <message>
      <source>Spurious</source>
      <translation>多标</translation>
    </message>
    <message>
      <source>Missed</source>
      <translation>漏标</translation>
    </message>
    <message>
      <source>Wrong boundary</source>
      <translation>边界错误</translation>
    </message>
    <message>
      <source>Wrong label</source>
      <translation>标签错误</translation>
    </message>
    <message>
      <source>Missed or spurious</source>
      <translation>漏标或多标</translation>
    </message>
    <message>
      <source>Recommended: supports overlaps and gaps</source>
      <translation>推荐：支持重叠和非连续实体</translation>
    </message>
    <message>
      <source>Supports gaps and shared fragments</source>
      <translation>支持非连续实体和共用片段</translation>
    </message>
    <message>
      <source>Supports neither overlaps nor gaps</source>
      <translation>不支持重叠和非连续实体</translation>
    </message>
    <message>
      <source>Recommended: the most gain for the effort</source>
      <translation>推荐：同样的工作量收益最大</translation>
    </message>
    <message>
      <source>An unbiased sample</source>
      <translation>随机抽样，没有偏差</translation>
    </message>
    <message>
      <source>The least confident predictions first</source>
      <translation>整句把握最低的优先</translation>
    </message>
    <message>
      <source>The most uncertain characters first</source>
      <translation>逐字不确定性最高的优先</translation>
    </message>
    <message>
      <source>One KEY=VALUE per line. Most projects need none.</source>
      <translation>每行一条“键=值”。多数项目留空即可。</translation>
    </message>
    <message>
      <source>Only when I press Retrain</source>
      <translation>仅在我点击“重新训练”时</translation>
    </message>
    <message>
      <source>Discard changes</source>
      <translation>放弃更改</translation>
    </message>
    <message>
      <source>Apply changes</source>
      <translation>应用更改</translation>
    </message>
    <message>
      <source>Add a setting…</source>
      <translation>添加参数…</translation>
    </message>
    <message>
      <source> confirmed sentences</source>
      <translation> 个已确认句子</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Scheme</source>
      <translation>标注体系</translation>
    </message>
    <message>
      <source>Model settings</source>
      <translation>模型参数</translation>
    </message>
    <message>
      <source>Retrain after</source>
      <translation>重新训练间隔</translation>
    </message>
    <message>
      <source>These apply from the next retrain. The current model stays in use until then.</source>
      <translation>这些设置从下次训练起生效，此前继续使用当前模型。</translation>
    </message>
    <message>
      <source>Strategy</source>
      <translation>选句策略</translation>
    </message>
    <message>
      <source>Order of work</source>
      <translation>派发方式</translation>
    </message>
    <message>
      <source>Dev share</source>
      <translation>验证集比例</translation>
    </message>
    <message>
      <source>The dev set is a random share of the patients or records. Its sentences are mixed into the queue, labelled without suggestions and never trained on, so that the scores are unbiased. A project with fewer than {groups} records has no dev set. If you raise the share, added sentences that were confirmed with suggestions return to the queue.</source>
      <translation>验证集是随机抽取的一部分患者或病历。它混在队列中，标注时不显示建议，也从不用于训练，因此成绩可信。少于 {groups} 份病历的项目没有验证集。提高比例后，新加入验证集且曾显示过建议的句子会回到队列。</translation>
    </message>
    <message>
      <source>The model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>The queue</source>
      <translation>队列</translation>
    </message>
    <message>
      <source>Not applied yet</source>
      <translation>尚未应用</translation>
    </message>
    <message>
      <source>Applied</source>
      <translation>已应用</translation>
    </message>
    <message>
      <source>The test set is a random sample of whole records, with each patient's records kept together. They are labelled blind and used only for reporting.</source>
      <translation>随机抽取整份病历，同一患者的病历一起抽取。这些病历采用盲标，只用于报告成绩。</translation>
    </message>
    <message>
      <source>Records to add to the test set: {count}. They will be labelled without suggestions, and no model will learn from them. Any of their sentences that were confirmed with suggestions return to the queue, and are exported with their old labels until they are confirmed again. Freeze them?</source>
      <translation>将加入测试集的病历：{count}。这些病历标注时不显示建议，也不会用于训练任何模型。其中曾在有建议时确认的句子会回到队列；再次确认之前，导出时仍使用原有标注。是否冻结？</translation>
    </message>
    <message>
      <source>Release all test records, including imported ones? Their labels are kept and will be used for training, so these records can never give an unbiased score again.</source>
      <translation>将全部测试病历（包括导入时指定的）放回普通病历？已有标注会保留并用于训练，此后不能再用它们公正地评估模型。</translation>
    </message>
    <message>
      <source>Test set</source>
      <translation>测试集</translation>
    </message>
    <message>
      <source>Freeze as a test set…</source>
      <translation>冻结为测试集…</translation>
    </message>
    <message>
      <source>Release the test set…</source>
      <translation>解除测试集…</translation>
    </message>
    <message>
      <source>Freeze</source>
      <translation>冻结</translation>
    </message>
    <message>
      <source>Release</source>
      <translation>解除</translation>
    </message>
    <message>
      <source>Test records: {records}. Confirmed: {confirmed} of {sentences} sentences.</source>
      <translation>测试集有 {records} 份病历，共 {sentences} 句，已确认 {confirmed} 句。</translation>
    </message>
    <message>
      <source>There is no test set. Records to draw from: {count}.</source>
      <translation>尚无测试集。可供抽取的病历：{count}。</translation>
    </message>
    <message>
      <source>Records to add</source>
      <translation>加入的病历数</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>概览</translation>
    </message>
    <message>
      <source>Corpus</source>
      <translation>语料</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>成绩</translation>
    </message>
    <message>
      <source>Throughput and suggestions</source>
      <translation>工作量与建议</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Save as a workbook…</source>
      <translation>保存为工作簿…</translation>
    </message>
    <message>
      <source>Ctrl+D returns to the lead's view.</source>
      <translation>按 Ctrl+D 返回负责人视图。</translation>
    </message>
    <message>
      <source>{sentences} sentences in {minutes} active minutes</source>
      <translation>{sentences} 句，有效工时 {minutes} 分钟</translation>
    </message>
    <message>
      <source>Nobody has confirmed a sentence in the window yet.</source>
      <translation>还没有人在窗口中确认过句子。</translation>
    </message>
    <message>
      <source>Nobody has decided on a suggestion yet.</source>
      <translation>还没有人处理过建议。</translation>
    </message>
    <message>
      <source>Suggestions by source</source>
      <translation>建议采纳情况：按来源</translation>
    </message>
    <message>
      <source>Suggestions by label</source>
      <translation>建议采纳情况：按标签</translation>
    </message>
    <message>
      <source>Suggestions by model</source>
      <translation>建议采纳情况：按模型版本</translation>
    </message>
    <message>
      <source>Sentences read each day</source>
      <translation>每日确认句数</translation>
    </message>
    <message>
      <source>People</source>
      <translation>人员</translation>
    </message>
    <message>
      <source>Idle time is left out</source>
      <translation>不含空闲时间</translation>
    </message>
    <message>
      <source>Sentences of this record that have not been on the screen: {count}. Confirm them too, with their suggestions?</source>
      <translation>这份病历还有 {count} 句没有在屏幕上显示过。要连同其中的建议一起确认吗？</translation>
    </message>
    <message>
      <source>Confirm repeats</source>
      <translation>确认重复句</translation>
    </message>
    <message>
      <source>Sentences identical to confirmed ones: {count}. Confirm them with the same entities and attributes? You can undo it.</source>
      <translation>有 {count} 句与已确认的句子完全相同。要按相同的实体和属性确认它们吗？此操作可以撤销。</translation>
    </message>
    <message>
      <source>Confirm the record</source>
      <translation>确认病历</translation>
    </message>
    <message>
      <source>Sentences left for you to read, because they have no suggestions: {count}.</source>
      <translation>因没有建议而留待您阅读的句子：{count}。</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>No unconfirmed sentence repeats a confirmed one.</source>
      <translation>没有与已确认句子相同的未确认句子。</translation>
    </message>
    <message>
      <source>There is nothing to undo.</source>
      <translation>没有可撤销的操作。</translation>
    </message>
    <message>
      <source>There is nothing to redo.</source>
      <translation>没有可重做的操作。</translation>
    </message>
    <message>
      <source>Reading the record</source>
      <translation>正在读取病历</translation>
    </message>
    <message>
      <source>No code is offered on that key. Press / to find one.</source>
      <translation>该键上没有候选编码。按 / 查找。</translation>
    </message>
    <message>
      <source>Select an entity that has a code first.</source>
      <translation>请先选中一个带编码的实体。</translation>
    </message>
    <message>
      <source>{name}</source>
      <translation>{name}</translation>
    </message>
    <message>
      <source>Previous character</source>
      <translation>前移一字</translation>
    </message>
    <message>
      <source>Next character</source>
      <translation>后移一字</translation>
    </message>
    <message>
      <source>Previous word or clause</source>
      <translation>前移一词或一个分句</translation>
    </message>
    <message>
      <source>Next word or clause</source>
      <translation>后移一词或一个分句</translation>
    </message>
    <message>
      <source>Start of the sentence</source>
      <translation>移到句首</translation>
    </message>
    <message>
      <source>End of the sentence</source>
      <translation>移到句末</translation>
    </message>
    <message>
      <source>Keep as a fragment</source>
      <translation>保留为片段</translation>
    </message>
    <message>
      <source>Pin or unpin a fragment</source>
      <translation>固定或取消固定片段</translation>
    </message>
    <message>
      <source>Select the sentence</source>
      <translation>选择整句</translation>
    </message>
    <message>
      <source>Deselect</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Next entity</source>
      <translation>下一个实体</translation>
    </message>
    <message>
      <source>Previous entity</source>
      <translation>上一个实体</translation>
    </message>
    <message>
      <source>Next suggestion</source>
      <translation>下一条建议</translation>
    </message>
    <message>
      <source>Accept the suggestion</source>
      <translation>接受建议</translation>
    </message>
    <message>
      <source>Delete or reject</source>
      <translation>删除实体或拒绝建议</translation>
    </message>
    <message>
      <source>Never suggest these words</source>
      <translation>不再建议这个词</translation>
    </message>
    <message>
      <source>Reject the sentence's suggestions</source>
      <translation>拒绝本句的全部建议</translation>
    </message>
    <message>
      <source>Use the new model on this sentence</source>
      <translation>对本句使用新模型</translation>
    </message>
    <message>
      <source>Join, or add a fragment</source>
      <translation>合并，或添加片段</translation>
    </message>
    <message>
      <source>Split at the caret</source>
      <translation>在光标处拆分</translation>
    </message>
    <message>
      <source>Remove a fragment</source>
      <translation>去掉片段</translation>
    </message>
    <message>
      <source>Move the start left</source>
      <translation>起点左移</translation>
    </message>
    <message>
      <source>Move the start right</source>
      <translation>起点右移</translation>
    </message>
    <message>
      <source>Move the end left</source>
      <translation>终点左移</translation>
    </message>
    <message>
      <source>Move the end right</source>
      <translation>终点右移</translation>
    </message>
    <message>
      <source>Add or remove an offered code</source>
      <translation>添加或删除候选编码</translation>
    </message>
    <message>
      <source>Next relation</source>
      <translation>下一条关系</translation>
    </message>
    <message>
      <source>Reverse the relation</source>
      <translation>反转关系方向</translation>
    </message>
    <message>
      <source>Remove or reject the codes</source>
      <translation>删除或拒绝全部编码</translation>
    </message>
    <message>
      <source>Confirm and go on</source>
      <translation>确认并继续</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Reopen</source>
      <translation>重新打开</translation>
    </message>
    <message>
      <source>Split the sentence at the caret</source>
      <translation>在光标处拆分句子</translation>
    </message>
    <message>
      <source>Merge with the next sentence</source>
      <translation>与下一句合并</translation>
    </message>
    <message>
      <source>Go back</source>
      <translation>返回上一处</translation>
    </message>
    <message>
      <source>Next record</source>
      <translation>下一份病历</translation>
    </message>
    <message>
      <source>Previous record</source>
      <translation>上一份病历</translation>
    </message>
    <message>
      <source>The patient's next record</source>
      <translation>该患者的下一份病历</translation>
    </message>
    <message>
      <source>The patient's previous record</source>
      <translation>该患者的上一份病历</translation>
    </message>
    <message>
      <source>Select a relation</source>
      <translation>选择关系</translation>
    </message>
    <message>
      <source>Codes</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Attribute</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Click an entity or a suggestion first, or press Tab.</source>
      <translation>请先点击一个实体或建议，或按 Tab 键。</translation>
    </message>
    <message>
      <source>“{words}” will not be suggested to you again.</source>
      <translation>以后不再向你建议“{words}”。</translation>
    </message>
    <message>
      <source>Ctrl+click the entities to join, or click one and select more text.</source>
      <translation>按住 Ctrl 点击要合并的实体，或先点击一个实体再选择其他文字。</translation>
    </message>
    <message>
      <source>Nothing would be left of the entity. Press Delete to remove it.</source>
      <translation>这样会去掉整个实体。如要删除，请按 Delete 键。</translation>
    </message>
    <message>
      <source>Select some characters first, then press the label's key.</source>
      <translation>请先选择文字，再按标签键。</translation>
    </message>
    <message>
      <source>This label has no such attribute.</source>
      <translation>这个标签没有该属性。</translation>
    </message>
    <message>
      <source>No entity on the screen can be linked to this one.</source>
      <translation>屏幕上没有可与它连接的实体。</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>Entity</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>View</source>
      <translation>视图</translation>
    </message>
    <message>
      <source>Project</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Team</source>
      <translation>团队</translation>
    </message>
    <message>
      <source>Study</source>
      <translation>研究</translation>
    </message>
    <message>
      <source>Help</source>
      <translation>帮助</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>No unconfirmed sentence follows in the listed records.</source>
      <translation>列表中后面的病历已没有未确认的句子。</translation>
    </message>
    <message>
      <source>This record has no patient id.</source>
      <translation>这份病历没有患者编号。</translation>
    </message>
    <message>
      <source>Record {number} of this patient's {count}</source>
      <translation>该患者的第 {number} 份病历，共 {count} 份</translation>
    </message>
    <message>
      <source>The queue has no more sentences for you.</source>
      <translation>队列中已没有你的句子。</translation>
    </message>
    <message>
      <source>This record's sentences have just been changed elsewhere.</source>
      <translation>这份病历的分句刚在别处被修改。</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Never</source>
      <translation>不再建议</translation>
    </message>
    <message>
      <source>Reject all</source>
      <translation>全部拒绝</translation>
    </message>
    <message>
      <source>Add a fragment</source>
      <translation>添加片段</translation>
    </message>
    <message>
      <source>Pin</source>
      <translation>固定</translation>
    </message>
    <message>
      <source>Join</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Cut out</source>
      <translation>去掉片段</translation>
    </message>
    <message>
      <source>Link</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Reverse</source>
      <translation>反转</translation>
    </message>
    <message>
      <source>Change type</source>
      <translation>改类型</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>取值</translation>
    </message>
    <message>
      <source>Ask the lead</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Confirm</source>
      <translation>确认</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一个</translation>
    </message>
    <message>
      <source>Find…</source>
      <translation>查找…</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Note (M)</source>
      <translation>备注（M）</translation>
    </message>
    <message>
      <source>Guideline</source>
      <translation>标注规范</translation>
    </message>
    <message>
      <source>Find a value…</source>
      <translation>查找属性值…</translation>
    </message>
    <message>
      <source>Press a label's key.</source>
      <translation>请按标签键。</translation>
    </message>
    <message>
      <source>Pinned. Select the rest.</source>
      <translation>已固定。请选择其余部分。</translation>
    </message>
    <message>
      <source>Nothing selected</source>
      <translation>未选择</translation>
    </message>
    <message>
      <source>Drag over text, or click an entity.</source>
      <translation>拖动选择文字，或点击实体。</translation>
    </message>
    <message>
      <source>This record has no entities yet.</source>
      <translation>这份病历还没有实体。</translation>
    </message>
    <message>
      <source>No guideline has been written yet. The lead writes it with the labels.</source>
      <translation>还没有标注规范。负责人可在编辑标签时填写。</translation>
    </message>
    <message>
      <source>No suggestions here: this sentence is used to score the model. Mark every entity and attribute yourself.</source>
      <translation>此处不显示建议：这一句用于给模型评分。请自行标出所有实体和属性。</translation>
    </message>
    <message>
      <source>No suggestions here: this record is in the test set, which scores the model. Mark every entity and attribute yourself.</source>
      <translation>此处不显示建议：这份病历属于测试集，用于给模型评分。请自行标出所有实体和属性。</translation>
    </message>
    <message>
      <source>No suggestions here: two people label this record, to see how well they agree. Mark every entity and attribute yourself.</source>
      <translation>此处不显示建议：这份病历由两人分别标注，用于衡量一致性。请自行标出所有实体和属性。</translation>
    </message>
    <message>
      <source>No suggestions here: the lead has asked for this record to be labelled blind. Mark every entity and attribute yourself.</source>
      <translation>此处不显示建议：负责人希望您独立判断这份病历。请自行标出所有实体和属性。</translation>
    </message>
    <message>
      <source>Sentence {number} of {count}, {confirmed} confirmed</source>
      <translation>第 {number} 句，共 {count} 句，已确认 {confirmed} 句</translation>
    </message>
    <message>
      <source>{name}: {value}</source>
      <translation>{name}：{value}</translation>
    </message>
    <message>
      <source>Uncertainty</source>
      <translation>不确定度</translation>
    </message>
    <message>
      <source>Blind</source>
      <translation>盲标</translation>
    </message>
    <message>
      <source>Use the new model here</source>
      <translation>本句改用新模型</translation>
    </message>
    <message>
      <source>← Back</source>
      <translation>← 返回</translation>
    </message>
    <message>
      <source>Patient {id}</source>
      <translation>患者 {id}</translation>
    </message>
    <message>
      <source>Entities are confirmed. Still to confirm: {layers}</source>
      <translation>实体已确认。待确认：{layers}</translation>
    </message>
    <message>
      <source>Suggestions are hidden</source>
      <translation>建议已隐藏</translation>
    </message>
    <message>
      <source>You skipped it</source>
      <translation>你跳过了本句</translation>
    </message>
    <message>
      <source>Sent back to be checked again. {note}</source>
      <translation>本句已退回复核。{note}</translation>
    </message>
    <message>
      <source>Question: {text}</source>
      <translation>提问：{text}</translation>
    </message>
    <message>
      <source>Answer: {text}</source>
      <translation>答复：{text}</translation>
    </message>
    <message>
      <source>Confirmed by {name}</source>
      <translation>已由 {name} 确认</translation>
    </message>
    <message>
      <source>Confirmed</source>
      <translation>已确认</translation>
    </message>
    <message>
      <source>Why this sentence: {reason}</source>
      <translation>入选原因：{reason}</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>答复</translation>
    </message>
    <message>
      <source>Add any relations and codes too.</source>
      <translation>如有关系和编码，也请一并标注。</translation>
    </message>
    <message>
      <source>There are no labels yet. The lead adds them in the Project menu.</source>
      <translation>还没有标签。负责人可在“项目”菜单中添加。</translation>
    </message>
    <message>
      <source>{cause}

Your note is still in its field. Press Enter there to try again, or Esc to discard it.</source>
      <translation>{cause}

您的备注仍在输入框中。在输入框中按 Enter 重试，或按 Esc 放弃。</translation>
    </message>
    <message>
      <source>The queue is empty</source>
      <translation>队列已空</translation>
    </message>
    <message>
      <source>Sentences wait here until they are confirmed. Skipped ones are under Records.</source>
      <translation>待确认的句子会排在这里。跳过的句子可在“病历”中找到。</translation>
    </message>
    <message>
      <source>These sentences are identical to confirmed ones.</source>
      <translation>这些句子与已确认的句子完全相同。</translation>
    </message>
    <message>
      <source>Confirm repeats ({count:,})…</source>
      <translation>确认重复句（{count:,}）…</translation>
    </message>
    <message>
      <source>All records</source>
      <translation>全部病历</translation>
    </message>
    <message>
      <source>Unfinished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Finished</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>With a question</source>
      <translation>有提问的</translation>
    </message>
    <message>
      <source>With a skipped sentence</source>
      <translation>有跳过句子的</translation>
    </message>
    <message>
      <source>Assigned to me</source>
      <translation>分配给我的</translation>
    </message>
    <message>
      <source>No record matches.</source>
      <translation>没有符合条件的病历。</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Name, patient or metadata</source>
      <translation>名称、患者编号或其他信息</translation>
    </message>
    <message>
      <source>Model {number}, trained on {count:,} sentences</source>
      <translation>模型 {number}，已学习 {count:,} 句</translation>
    </message>
    <message>
      <source>{confirmed:,} of {count:,} sentences confirmed</source>
      <translation>已确认 {confirmed:,} / {count:,} 句</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>正在启动…</translation>
    </message>
    <message>
      <source>Suggestions come with the pack</source>
      <translation>建议随任务包提供</translation>
    </message>
    <message>
      <source>Encoder missing…</source>
      <translation>缺少编码器…</translation>
    </message>
    <message>
      <source>Better suggestions…</source>
      <translation>让建议更准…</translation>
    </message>
    <message>
      <source>What would you like to ask about this sentence?</source>
      <translation>关于这句话，你想问什么？</translation>
    </message>
    <message>
      <source>Your answer:</source>
      <translation>你的答复：</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Click a relation first, or press =.</source>
      <translation>请先点击一条关系，或按 = 键。</translation>
    </message>
    <message>
      <source>{type}: {head} → {tail}</source>
      <translation>{type}：{head} → {tail}</translation>
    </message>
    <message>
      <source>No type of relation joins {first} and {second}.</source>
      <translation>没有可连接“{first}”和“{second}”的关系类型。</translation>
    </message>
    <message>
      <source>This sentence has no relation.</source>
      <translation>这句没有关系。</translation>
    </message>
    <message>
      <source>This type of relation leads only one way between these labels.</source>
      <translation>在这两种标签之间，此类关系只能有一个方向。</translation>
    </message>
    <message>
      <source>No suggestion is left in this sentence. Enter confirms it.</source>
      <translation>本句已没有待处理的建议。按 Enter 确认。</translation>
    </message>
    <message>
      <source>Put the caret where the second sentence should begin.</source>
      <translation>请把光标放在第二句应当开始的位置。</translation>
    </message>
    <message>
      <source>Mouse</source>
      <translation>鼠标</translation>
    </message>
    <message>
      <source>Keys and mouse</source>
      <translation>键盘和鼠标</translation>
    </message>
    <message>
      <source>Caret</source>
      <translation>光标</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Relations and codes</source>
      <translation>关系和编码</translation>
    </message>
    <message>
      <source>While labelling</source>
      <translation>标注时</translation>
    </message>
    <message>
      <source>Everything else</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Select characters</source>
      <translation>选择文字</translation>
    </message>
    <message>
      <source>Select an entity, or the next one there</source>
      <translation>选中实体；再点切换重叠的实体</translation>
    </message>
    <message>
      <source>Add an entity to the selection</source>
      <translation>把实体取作片段</translation>
    </message>
    <message>
      <source>Select a word or character</source>
      <translation>选择一个词或字</translation>
    </message>
    <message>
      <source>Move a boundary</source>
      <translation>移动边界</translation>
    </message>
    <message>
      <source>Zoom</source>
      <translation>缩放</translation>
    </message>
    <message>
      <source>Link two entities</source>
      <translation>连接两个实体</translation>
    </message>
    <message>
      <source>Select while moving</source>
      <translation>边移动边选择</translation>
    </message>
    <message>
      <source>Drag</source>
      <translation>拖动</translation>
    </message>
    <message>
      <source>Ctrl+drag</source>
      <translation>Ctrl+拖动</translation>
    </message>
    <message>
      <source>Click</source>
      <translation>单击</translation>
    </message>
    <message>
      <source>Ctrl+click</source>
      <translation>Ctrl+单击</translation>
    </message>
    <message>
      <source>Double-click</source>
      <translation>双击</translation>
    </message>
    <message>
      <source>Drag the end of its bar</source>
      <translation>拖动横线两端</translation>
    </message>
    <message>
      <source>Ctrl+wheel</source>
      <translation>Ctrl+滚轮</translation>
    </message>
    <message>
      <source>Drag from tag to tag</source>
      <translation>从标记拖到标记</translation>
    </message>
    <message>
      <source>Choose a value</source>
      <translation>选择属性值</translation>
    </message>
    <message>
      <source>Type part of a value, or pinyin initials</source>
      <translation>输入属性值的一部分或拼音首字母</translation>
    </message>
    <message>
      <source>Set value</source>
      <translation>设为此值</translation>
    </message>
    <message>
      <source>Queue</source>
      <translation>队列</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Enter goes to the sentence from which the model will learn most.</source>
      <translation>按 Enter 转到模型最需要的句子。</translation>
    </message>
    <message>
      <source>Enter goes to the record's next unconfirmed sentence.</source>
      <translation>按 Enter 沿病历逐句向下。</translation>
    </message>
    <message>
      <source>Press the key beside the other entity, or click it. Esc cancels.</source>
      <translation>按另一个实体旁的键，或点击它。按 Esc 取消。</translation>
    </message>
    <message>
      <source>This record has no text</source>
      <translation>这份病历没有文字</translation>
    </message>
    <message>
      <source>There is nothing to label.</source>
      <translation>没有可标注的内容。</translation>
    </message>
    <message>
      <source>Drop text files, Word files, spreadsheets or a corpus folder on this window.</source>
      <translation>把文本文件、Word 文件、表格或语料文件夹拖到本窗口即可导入。</translation>
    </message>
    <message>
      <source>Let go on one of the outlined tags.</source>
      <translation>拖到带框的标记上再松开。</translation>
    </message>
    <message>
      <source>Import records…</source>
      <translation>导入病历…</translation>
    </message>
    <message>
      <source>No records yet</source>
      <translation>还没有病历</translation>
    </message>
    <message>
      <source>Ask the lead to import some.</source>
      <translation>请负责人导入病历。</translation>
    </message>
    <message>
      <source>Pretrained encoder…</source>
      <translation>预训练编码器…</translation>
    </message>
    <message>
      <source>An encoder is a language model that was trained on general text. With it, the suggestions are better, most of all in the first hours of labelling. It runs on this PC, and no record text is sent anywhere. Retraining takes longer.</source>
      <translation>编码器是用通用文本预先训练的语言模型。安装后建议会更准确，在标注的最初几小时尤其明显。它只在这台电脑上运行，不会向外发送任何病历文本。重新训练所需的时间会变长。</translation>
    </message>
    <message>
      <source>Remove the encoder from this PC? All of your projects in this language will then suggest without it. No labels are lost.</source>
      <translation>要从这台电脑移除编码器吗？此后您所有该语言的项目都将不用编码器给出建议。标注不会丢失。</translation>
    </message>
    <message>
      <source>Pretrained encoder</source>
      <translation>预训练编码器</translation>
    </message>
    <message>
      <source>Offer it in the status bar</source>
      <translation>在状态栏中提示安装</translation>
    </message>
    <message>
      <source>Install from a folder…</source>
      <translation>从文件夹安装…</translation>
    </message>
    <message>
      <source>Show its folder</source>
      <translation>打开所在文件夹</translation>
    </message>
    <message>
      <source>Mirror</source>
      <translation>镜像地址</translation>
    </message>
    <message>
      <source>{name} is installed, and takes {size} MB. To install it on a PC without a network, copy its folder to that PC.</source>
      <translation>已安装 {name}，占用 {size} MB。要在不联网的电脑上安装，请把它的文件夹复制过去。</translation>
    </message>
    <message>
      <source>{name} ({licence} licence) is a download of {size} MB. It is stored once, for all of your projects.</source>
      <translation>{name}（{licence} 许可）需下载 {size} MB。只保存一份，供您的所有项目使用。</translation>
    </message>
    <message>
      <source>Download {size} MB</source>
      <translation>下载（{size} MB）</translation>
    </message>
    <message>
      <source>The encoder is installed. The next model will use it.</source>
      <translation>编码器已安装，下一个模型将使用它。</translation>
    </message>
    <message>
      <source>Only if huggingface.co cannot be reached</source>
      <translation>仅在无法访问 huggingface.co 时填写</translation>
    </message>
    <message>
      <source>Choose the encoder's folder</source>
      <translation>选择编码器所在的文件夹</translation>
    </message>
    <message>
      <source>{stage}. You can go on labelling meanwhile.</source>
      <translation>{stage}。期间可以继续标注。</translation>
    </message>
    <message>
      <source>Review identifiers…</source>
      <translation>核查身份信息…</translation>
    </message>
    <message>
      <source>Person name</source>
      <translation>人名</translation>
    </message>
    <message>
      <source>ID number</source>
      <translation>号码</translation>
    </message>
    <message>
      <source>Phone</source>
      <translation>电话</translation>
    </message>
    <message>
      <source>E-mail</source>
      <translation>邮箱</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>Hospital</source>
      <translation>机构</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Age</source>
      <translation>年龄</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>To review ({n:,})</source>
      <translation>待核查（{n:,}）</translation>
    </message>
    <message>
      <source>Accepted ({n:,})</source>
      <translation>已接受（{n:,}）</translation>
    </message>
    <message>
      <source>Dismissed ({n:,})</source>
      <translation>已排除（{n:,}）</translation>
    </message>
    <message>
      <source>No value is left to review. Now read the records for what was missed.</source>
      <translation>没有待核查的值了。接下来请通读病历，看看有无遗漏。</translation>
    </message>
    <message>
      <source>Nothing found.</source>
      <translation>没有找到。</translation>
    </message>
    <message>
      <source>The project has no records yet.</source>
      <translation>项目中还没有病历。</translation>
    </message>
    <message>
      <source>✓ Checked</source>
      <translation>✓ 已核查</translation>
    </message>
    <message>
      <source>Not checked</source>
      <translation>未核查</translation>
    </message>
    <message>
      <source>Find a value</source>
      <translation>查找</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Times</source>
      <translation>出现次数</translation>
    </message>
    <message>
      <source>Value in context</source>
      <translation>值及上下文</translation>
    </message>
    <message>
      <source>Identifiers</source>
      <translation>身份信息</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>To review</source>
      <translation>待核查</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>To replace them, cancel, and write it with “De-identify” ticked.</source>
      <translation>如需替换，请取消，勾选“去标识”后再写出。</translation>
    </message>
    <message>
      <source>Looking for identifiers</source>
      <translation>正在查找身份信息</translation>
    </message>
    <message>
      <source>Write them as they are</source>
      <translation>按原样写出</translation>
    </message>
    <message>
      <source>De-identify, with</source>
      <translation>去标识，替换为</translation>
    </message>
    <message>
      <source>invented values and shifted dates</source>
      <translation>虚构的值和平移后的日期</translation>
    </message>
    <message>
      <source>placeholders, such as [NAME]</source>
      <translation>占位符，如 [姓名]</translation>
    </message>
    <message>
      <source>masks, such as ***</source>
      <translation>掩码，如 ***</translation>
    </message>
    <message>
      <source>Include them</source>
      <translation>仍然包含</translation>
    </message>
    <message>
      <source>Records that no person has checked: {n:,}.</source>
      <translation>未经人工核查的病历：{n:,} 份。</translation>
    </message>
    <message>
      <source>A person has checked every chosen record.</source>
      <translation>所选病历均已经人工核查。</translation>
    </message>
    <message>
      <source>Dismissed</source>
      <translation>已排除</translation>
    </message>
    <message>
      <source>Review identifiers</source>
      <translation>核查身份信息</translation>
    </message>
    <message>
      <source>To mark a missed identifier, select its words and press the key of its kind.</source>
      <translation>如有遗漏，请选中文字，再按对应类别的数字键。</translation>
    </message>
    <message>
      <source>{action} all {n:,}</source>
      <translation>{action}全部 {n:,} 处</translation>
    </message>
    <message>
      <source>1. Values</source>
      <translation>1. 按值核查</translation>
    </message>
    <message>
      <source>2. Records</source>
      <translation>2. 通读病历</translation>
    </message>
    <message>
      <source>Read the records</source>
      <translation>通读病历</translation>
    </message>
    <message>
      <source>Dismiss only here</source>
      <translation>仅排除此处</translation>
    </message>
    <message>
      <source>Uncheck</source>
      <translation>取消核查</translation>
    </message>
    <message>
      <source>Place {n} of {all}</source>
      <translation>第 {n} 处，共 {all} 处</translation>
    </message>
    <message>
      <source>Records checked: {n:,} of {all:,}</source>
      <translation>已核查病历：{n:,} / {all:,}</translation>
    </message>
    <message>
      <source>Checked, next record</source>
      <translation>已核查，下一份</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>排除</translation>
    </message>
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
      <source>Finish them first</source>
      <translation>先完成这些病历</translation>
    </message>
    <message>
      <source>The queue then serves the rest of these records.</source>
      <translation>队列随后会先给出这些病历的其余句子。</translation>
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
      <source>Partly confirmed records, which are left out: {n:,}</source>
      <translation>部分确认的病历（不导出）：{n:,}</translation>
    </message>
    <message>
      <source>Partly confirmed records, which go out as passages: {n:,}</source>
      <translation>部分确认的病历（按节选导出）：{n:,}</translation>
    </message>
    <message>
      <source>The queue now finishes the started records first.</source>
      <translation>队列现在会先完成已开始的病历。</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>{out} holds an earlier export. Replace it?</source>
      <translation>{out} 中已有之前导出的内容。要替换吗？</translation>
    </message>
    <message>
      <source>Confirmed text</source>
      <translation>已确认的文本</translation>
    </message>
    <message>
      <source>Finished records only</source>
      <translation>仅已完成的病历</translation>
    </message>
    <message>
      <source>All, confirmed or not</source>
      <translation>全部，无论是否确认</translation>
    </message>
    <message>
      <source>The gold version</source>
      <translation>最终版本（金标准）</translation>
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
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Confirm the records without entities: someone has read them and found none</source>
      <translation>把没有实体的病历记为已确认（已有人读过，确实没有实体）</translation>
    </message>
    <message>
      <source>Turn HTML references such as &amp;&amp;nbsp; into characters</source>
      <translation>把 &amp;&amp;nbsp; 等 HTML 字符引用转换成字符</translation>
    </message>
    <message>
      <source>What looks like labels in the text is part of the text</source>
      <translation>文本中看似标注的内容是正文的一部分</translation>
    </message>
    <message>
      <source>Also import the records that were purged</source>
      <translation>同时导入曾被彻底清除的病历</translation>
    </message>
    <message>
      <source>Skip what has problems, and import the rest</source>
      <translation>跳过有问题的部分，导入其余内容</translation>
    </message>
    <message>
      <source>The text is in the field</source>
      <translation>文本所在字段</translation>
    </message>
    <message>
      <source>Read the tags of</source>
      <translation>读取哪一列的标记</translation>
    </message>
    <message>
      <source>Read the labels of</source>
      <translation>读取谁的标注</translation>
    </message>
    <message>
      <source>Offsets count</source>
      <translation>位置的计数单位</translation>
    </message>
    <message>
      <source>Fields to keep</source>
      <translation>保留的字段</translation>
    </message>
    <message>
      <source>Not chosen</source>
      <translation>未选择</translation>
    </message>
    <message>
      <source>Characters (made by a script)</source>
      <translation>字符（由脚本生成）</translation>
    </message>
    <message>
      <source>UTF-16 units (made by doccano or another web page)</source>
      <translation>UTF-16 单元（由 doccano 等网页生成）</translation>
    </message>
    <message>
      <source>column {n}</source>
      <translation>第 {n} 列</translation>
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
      <source>Detect</source>
      <translation>自动识别</translation>
    </message>
    <message>
      <source>An import is still running. If you stop it, nothing of it is kept.</source>
      <translation>导入仍在进行。如果停止，本次导入的内容都不会保留。</translation>
    </message>
    <message>
      <source>Importing. You can go on labelling.</source>
      <translation>正在导入，可以继续标注。</translation>
    </message>
    <message>
      <source>Show the summary</source>
      <translation>查看结果</translation>
    </message>
    <message>
      <source>Stop the import</source>
      <translation>停止导入</translation>
    </message>
    <message>
      <source>The import had just finished, so it was kept.</source>
      <translation>导入刚好已经完成，内容已保留。</translation>
    </message>
    <message>
      <source>The import was cancelled, and nothing was imported.</source>
      <translation>导入已取消，未导入任何内容。</translation>
    </message>
    <message>
      <source>The import failed, and nothing was imported.</source>
      <translation>导入失败，未导入任何内容。</translation>
    </message>
    <message>
      <source>The import is done.</source>
      <translation>导入已完成。</translation>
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
      <source>Leave the labels out</source>
      <translation>不导入标注，只导入文本</translation>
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
      <translation>字符编码</translation>
    </message>
    <message>
      <source>Data split</source>
      <translation>数据划分</translation>
    </message>
    <message>
      <source>Import again with other options…</source>
      <translation>换用其他选项再次导入…</translation>
    </message>
    <message>
      <source>Another import is still running. Wait until it is done.</source>
      <translation>另一项导入仍在进行，请等它完成。</translation>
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
      <source>Records whose labels are identifiers</source>
      <translation>标注为身份信息的病历</translation>
    </message>
    <message>
      <source>patient {id}</source>
      <translation>患者 {id}</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Records shown: {n:,}</source>
      <translation>显示病历 {n:,} 份</translation>
    </message>
    <message>
      <source>The text arrives confirmed, so it will not be queued for labelling.</source>
      <translation>文本导入后即为已确认，不会进入待标注队列。</translation>
    </message>
    <message>
      <source>Choose files or a folder, or drop them here.

Notes are read from text, Word, PDF, Excel, CSV and zip files.
Labels are read from brat, Label Studio, doccano, INCEpTION, CoNLL and more.</source>
      <translation>请选择文件或文件夹，或把它们拖到这里。

可从文本、Word、PDF、Excel、CSV 和 zip 文件读取病历。
可读取 brat、Label Studio、doccano、INCEpTION、CoNLL 等格式的标注。</translation>
    </message>
    <message>
      <source>No record can be read with these settings.</source>
      <translation>按当前设置读不出任何病历。</translation>
    </message>
    <message>
      <source>Entities: {n:,}</source>
      <translation>实体 {n:,} 个</translation>
    </message>
    <message>
      <source>Suggestions: {n:,}</source>
      <translation>建议 {n:,} 条</translation>
    </message>
    <message>
      <source>Relations: {n:,}</source>
      <translation>关系 {n:,} 条</translation>
    </message>
    <message>
      <source>Codes: {n:,}</source>
      <translation>编码 {n:,} 个</translation>
    </message>
    <message>
      <source>Other links: {n:,}</source>
      <translation>其他关联 {n:,} 条</translation>
    </message>
    <message>
      <source>New labels: {names}</source>
      <translation>新标签：{names}</translation>
    </message>
    <message>
      <source>The labels arrive as suggestions, and the text stays unconfirmed.</source>
      <translation>标注将作为建议导入，文本保持未确认。</translation>
    </message>
    <message>
      <source>{place}: {cause}</source>
      <translation>{place}：{cause}</translation>
    </message>
    <message>
      <source>Preview of the first {n}</source>
      <translation>预览（前 {n} 条）</translation>
    </message>
    <message>
      <source>Term</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>Sentences with a tick arrive confirmed. The others wait to be labelled.</source>
      <translation>带对勾的句子导入后即为已确认，其余句子等待标注。</translation>
    </message>
    <message>
      <source>The text arrives unconfirmed, and waits to be labelled.</source>
      <translation>文本导入后为未确认，等待标注。</translation>
    </message>
    <message>
      <source>Purge “{name}”? Its text, everyone's labels on it and its history are removed for good, from the backups too. A model that has read it is trained again. This cannot be undone.</source>
      <translation>要彻底清除“{name}”吗？它的文本、所有人的标注及其历史将被永久删除，备份中的也一并删除。读过它的模型会重新训练。此操作无法撤销。</translation>
    </message>
    <message>
      <source>Undo the import of {at:%Y-%m-%d %H:%M}? {source}</source>
      <translation>要撤销 {at:%Y-%m-%d %H:%M} 的导入吗？{source}</translation>
    </message>
    <message>
      <source>“{name}” is purged.</source>
      <translation>已彻底清除“{name}”。</translation>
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
      <source>Removing</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Purge</source>
      <translation>彻底清除</translation>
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
      <source>A new model is being trained without it.</source>
      <translation>正在训练不含该病历的新模型。</translation>
    </message>
    <message>
      <source>Discard that work</source>
      <translation>放弃这些工作</translation>
    </message>
    <message>
      <source>Nothing was imported. Problems found: {n}.</source>
      <translation>发现 {n} 个问题，未导入任何内容。</translation>
    </message>
    <message>
      <source>Skip these and import the rest</source>
      <translation>跳过这些，导入其余内容</translation>
    </message>
    <message>
      <source>{file}, line {line}</source>
      <translation>{file} 第 {line} 行</translation>
    </message>
    <message>
      <source>{place}, and {n:,} more like it</source>
      <translation>{place}，另有 {n:,} 处同类问题</translation>
    </message>
    <message>
      <source>Line {line}: {cause}</source>
      <translation>第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>Needs attention</source>
      <translation>需要注意</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Hide details</source>
      <translation>收起详情</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Skipped ({n}):</source>
      <translation>已跳过（{n}）：</translation>
    </message>
    <message>
      <source>Terms never suggested…</source>
      <translation>不再建议的词…</translation>
    </message>
    <message>
      <source>Labels and guideline…</source>
      <translation>标签与标注规范…</translation>
    </message>
    <message>
      <source>Relation types…</source>
      <translation>关系类型…</translation>
    </message>
    <message>
      <source>Attribute cues…</source>
      <translation>属性提示词…</translation>
    </message>
    <message>
      <source>Send sentences back…</source>
      <translation>退回句子复核…</translation>
    </message>
    <message>
      <source>Attribute cues</source>
      <translation>属性提示词</translation>
    </message>
    <message>
      <source>The nearest of these words in the same clause or list proposes a value for an entity. Separate words with commas.</source>
      <translation>同一分句或同一列举中离实体最近的提示词，决定建议的属性值。多个词用逗号分隔。</translation>
    </message>
    <message>
      <source>No label has an attribute yet. Add one under Labels and guideline.</source>
      <translation>还没有带属性的标签。请在“标签与标注规范”中添加。</translation>
    </message>
    <message>
      <source>Restore defaults</source>
      <translation>恢复默认</translation>
    </message>
    <message>
      <source>Proposes</source>
      <translation>建议的值</translation>
    </message>
    <message>
      <source>Words before the entity</source>
      <translation>实体之前的词</translation>
    </message>
    <message>
      <source>Words after the entity</source>
      <translation>实体之后的词</translation>
    </message>
    <message>
      <source>nothing (ends earlier cues)</source>
      <translation>不取值（终止前面的提示词）</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Merge into…</source>
      <translation>合并到…</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>This label has changes that are not saved.</source>
      <translation>此标签的修改尚未保存。</translation>
    </message>
    <message>
      <source>Move this label's entities ({count}) to the label below, and remove it.
You can undo this.</source>
      <translation>把此标签的实体（{count} 个）移到下面的标签，并删除此标签。
此操作可以撤销。</translation>
    </message>
    <message>
      <source>Labels and guideline</source>
      <translation>标签与标注规范</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃修改</translation>
    </message>
    <message>
      <source>Label {number}</source>
      <translation>标签 {number}</translation>
    </message>
    <message>
      <source>Merge labels</source>
      <translation>合并标签</translation>
    </message>
    <message>
      <source>What belongs under this label, with examples.</source>
      <translation>写明哪些内容属于此标签，并举例。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Used in exported files.</source>
      <translation>用于导出的文件。</translation>
    </message>
    <message>
      <source>Id</source>
      <translation>标识</translation>
    </message>
    <message>
      <source>Other…</source>
      <translation>其他…</translation>
    </message>
    <message>
      <source>Colour</source>
      <translation>颜色</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Values, separated by commas</source>
      <translation>取值（用逗号分隔）</translation>
    </message>
    <message>
      <source>These are the terms for which you chose “Never suggest these words”.</source>
      <translation>对某条建议选择“不再建议”后，该词会列在这里。</translation>
    </message>
    <message>
      <source>Terms never suggested</source>
      <translation>不再建议的词</translation>
    </message>
    <message>
      <source>Suggest again</source>
      <translation>恢复建议</translation>
    </message>
    <message>
      <source>A relation leads from one entity to another, such as from a symptom to its site. Annotators are offered only the types that fit the two labels.</source>
      <translation>关系从一个实体指向另一个实体，例如从症状指向其部位。标注员只会看到适合这两个标签的类型。</translation>
    </message>
    <message>
      <source>This relation type has changes that are not saved.</source>
      <translation>这个关系类型的修改尚未保存。</translation>
    </message>
    <message>
      <source>Sentences whose relations are confirmed, and in which “{type}” could now apply: {count}.
Offer them again, with their relations kept? Otherwise they count as having no such relation.</source>
      <translation>有 {count} 个句子的关系已确认，而“{type}”现在可能适用于它们。
要保留已有关系并重新送去标注吗？否则会视为这些句子没有这种关系。</translation>
    </message>
    <message>
      <source>Give this type's relations ({count}) the type below, and remove it.
You can undo this.</source>
      <translation>把这个类型的关系（{count} 个）改为下面的类型，并删除它。
此操作可以撤销。</translation>
    </message>
    <message>
      <source>Relation types</source>
      <translation>关系类型</translation>
    </message>
    <message>
      <source>Offer them again</source>
      <translation>重新送去标注</translation>
    </message>
    <message>
      <source>They have none</source>
      <translation>它们没有这种关系</translation>
    </message>
    <message>
      <source>Merge relation types</source>
      <translation>合并关系类型</translation>
    </message>
    <message>
      <source>New relation type</source>
      <translation>新关系类型</translation>
    </message>
    <message>
      <source>Same as the name</source>
      <translation>与名称相同</translation>
    </message>
    <message>
      <source>When two entities have this relation, with examples.</source>
      <translation>什么情况下两个实体有这种关系，可举例。</translation>
    </message>
    <message>
      <source>Tick at least one label under From, and one under To.</source>
      <translation>请在“起点”和“终点”下各勾选至少一个标签。</translation>
    </message>
    <message>
      <source>From</source>
      <translation>起点</translation>
    </message>
    <message>
      <source>To</source>
      <translation>终点</translation>
    </message>
    <message>
      <source>There is no display to open the window on. Run this on a desktop, or see `cner --help` for what works in a terminal.</source>
      <translation>没有可用的显示器，无法打开窗口。请在桌面环境中运行，或用 `cner --help` 查看终端中可用的命令。</translation>
    </message>
    <message>
      <source>Every change is saved at once. Your records never leave the project.</source>
      <translation>每次修改都会立即保存。病历不会离开本项目。</translation>
    </message>
    <message>
      <source>Write a note</source>
      <translation>写备注</translation>
    </message>
    <message>
      <source>History…</source>
      <translation>修改历史…</translation>
    </message>
    <message>
      <source>Confirm the whole record</source>
      <translation>确认整份病历</translation>
    </message>
    <message>
      <source>Confirm repeats…</source>
      <translation>确认重复句…</translation>
    </message>
    <message>
      <source>Ask the lead…</source>
      <translation>向负责人提问…</translation>
    </message>
    <message>
      <source>Answer the question…</source>
      <translation>答复提问…</translation>
    </message>
    <message>
      <source>Remove the question</source>
      <translation>移除提问</translation>
    </message>
    <message>
      <source>Cancel training</source>
      <translation>取消训练</translation>
    </message>
    <message>
      <source>About</source>
      <translation>关于</translation>
    </message>
    <message>
      <source>Previous line</source>
      <translation>上移一行</translation>
    </message>
    <message>
      <source>Next line</source>
      <translation>下移一行</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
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
      <source>Link to another entity</source>
      <translation>连接到另一个实体</translation>
    </message>
    <message>
      <source>Change the relation's type…</source>
      <translation>更改关系类型…</translation>
    </message>
    <message>
      <source>Find an attribute value…</source>
      <translation>查找属性值…</translation>
    </message>
    <message>
      <source>Find a code…</source>
      <translation>查找编码…</translation>
    </message>
    <message>
      <source>This label has no terminology.</source>
      <translation>此标签没有术语表。</translation>
    </message>
    <message>
      <source>This label has no attribute.</source>
      <translation>此标签没有属性。</translation>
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
      <source>Zoom {percent}%</source>
      <translation>缩放 {percent}%</translation>
    </message>
    <message>
      <source>Work through the queue</source>
      <translation>按队列标注</translation>
    </message>
    <message>
      <source>Work through the records</source>
      <translation>按病历标注</translation>
    </message>
    <message>
      <source>Find a record</source>
      <translation>查找病历</translation>
    </message>
    <message>
      <source>Hide suggestions (blind)</source>
      <translation>隐藏建议（盲标）</translation>
    </message>
    <message>
      <source>Show uncertainty and confidence</source>
      <translation>显示不确定度和置信度</translation>
    </message>
    <message>
      <source>Queue and records</source>
      <translation>队列和病历列表</translation>
    </message>
    <message>
      <source>Details and guideline</source>
      <translation>详情和标注规范</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>The deeper the shade, the less sure the model is of that character.</source>
      <translation>底色越深，模型对这个字越没有把握。</translation>
    </message>
    <message>
      <source>There is no prediction for this sentence.</source>
      <translation>模型对本句没有可显示的结果。</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Actual size</source>
      <translation>实际大小</translation>
    </message>
    <message>
      <source>{name} is working on this sentence too.</source>
      <translation>{name} 也在标注这句话。</translation>
    </message>
    <message>
      <source>Backing up…</source>
      <translation>正在备份…</translation>
    </message>
    <message>
      <source>Checking the project…</source>
      <translation>正在检查项目…</translation>
    </message>
    <message>
      <source>Back up now</source>
      <translation>立即备份</translation>
    </message>
    <message>
      <source>Back up to another folder…</source>
      <translation>备份到其他文件夹…</translation>
    </message>
    <message>
      <source>Check the project</source>
      <translation>检查项目</translation>
    </message>
    <message>
      <source>Backed up to {file}</source>
      <translation>已备份到 {file}</translation>
    </message>
    <message>
      <source>Folder for the backup</source>
      <translation>选择存放备份的文件夹</translation>
    </message>
    <message>
      <source>The check found no problem in the project.</source>
      <translation>项目完好，检查未发现问题。</translation>
    </message>
    <message>
      <source>The project did not pass the check.</source>
      <translation>项目未通过检查。</translation>
    </message>
    <message>
      <source>Something unexpected went wrong, and the last action may not have been done. Everything before it is saved.

If it happens again, restart the program and send this log to whoever maintains it. The log holds no record text.
{log}</source>
      <translation>发生了意外错误，最后一步操作可能没有完成。此前的工作均已保存。

如果再次出现，请重启程序，并把以下日志发给维护人员。日志不含病历文本。
{log}</translation>
    </message>
    <message>
      <source>Show the log</source>
      <translation>查看日志</translation>
    </message>
    <message>
      <source>The project “{name}” will go back to the moment that you choose. Its current state is saved beside the backups first.</source>
      <translation>“{name}”将回到所选时刻的状态。当前内容会另存到备份文件夹中。</translation>
    </message>
    <message>
      <source>This project has no backups yet. If you kept one elsewhere, choose its file.</source>
      <translation>此项目还没有备份。如果在别处存有备份，请选择该文件。</translation>
    </message>
    <message>
      <source>Automatic backup</source>
      <translation>自动备份</translation>
    </message>
    <message>
      <source>Backup on request</source>
      <translation>手动备份</translation>
    </message>
    <message>
      <source>Before an update</source>
      <translation>升级前</translation>
    </message>
    <message>
      <source>Before a restore</source>
      <translation>恢复前</translation>
    </message>
    <message>
      <source>Restore a backup</source>
      <translation>从备份恢复</translation>
    </message>
    <message>
      <source>Another file…</source>
      <translation>选择其他文件…</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Taken at</source>
      <translation>备份时间</translation>
    </message>
    <message>
      <source>Reason for the backup</source>
      <translation>备份原因</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Export a model file</source>
      <translation>导出模型文件</translation>
    </message>
    <message>
      <source>Model files (*.cnermodel)</source>
      <translation>模型文件 (*.cnermodel)</translation>
    </message>
    <message>
      <source>Export a model file…</source>
      <translation>导出模型文件…</translation>
    </message>
    <message>
      <source>Describe a model file…</source>
      <translation>查看模型文件…</translation>
    </message>
    <message>
      <source>Model file</source>
      <translation>模型文件</translation>
    </message>
    <message>
      <source>No value ({attribute})</source>
      <translation>未设置（{attribute}）</translation>
    </message>
    <message>
      <source>Search…</source>
      <translation>搜索…</translation>
    </message>
    <message>
      <source>Send back for re-checking</source>
      <translation>退回复核</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Regular expression</source>
      <translation>正则表达式</translation>
    </message>
    <message>
      <source>Set attribute</source>
      <translation>设置属性</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Find all</source>
      <translation>查找全部</translation>
    </message>
    <message>
      <source>Label ticked</source>
      <translation>标注所选</translation>
    </message>
    <message>
      <source>Send back for re-checking…</source>
      <translation>退回复核…</translation>
    </message>
    <message>
      <source>Any state</source>
      <translation>全部状态</translation>
    </message>
    <message>
      <source>Unconfirmed</source>
      <translation>未确认</translation>
    </message>
    <message>
      <source>Any label</source>
      <translation>全部标签</translation>
    </message>
    <message>
      <source>Not labelled</source>
      <translation>未标注</translation>
    </message>
    <message>
      <source>What should be checked?</source>
      <translation>需要复核什么？</translation>
    </message>
    <message>
      <source>Words to find</source>
      <translation>要查找的文字</translation>
    </message>
    <message>
      <source>Any attribute</source>
      <translation>全部属性</translation>
    </message>
    <message>
      <source>Type a word or a single character, or choose a label or a state.</source>
      <translation>输入词语或单个字，或选择标签、状态。</translation>
    </message>
    <message>
      <source>Hits that were not labelled: {count}. Their sentences are used to score the model or to measure agreement, so they must be labelled one by one.</source>
      <translation>未作改动的结果：{count}。这些句子用于给模型评分或衡量一致性，需要逐句独立标注。</translation>
    </message>
    <message>
      <source>Done. One Undo reverses all of it.</source>
      <translation>已完成。撤销一次即可全部还原。</translation>
    </message>
    <message>
      <source>Hits so far: {found}. Ticked: {ticked}.</source>
      <translation>目前找到 {found} 处，已选 {ticked} 处。</translation>
    </message>
    <message>
      <source>Hits: {found}. Ticked: {ticked}. Double-click one to open it.</source>
      <translation>共 {found} 处，已选 {ticked} 处。双击可打开。</translation>
    </message>
    <message>
      <source>inside {label}</source>
      <translation>在{label}之内</translation>
    </message>
    <message>
      <source>In context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>The model's label</source>
      <translation>模型的标签</translation>
    </message>
    <message>
      <source>Suggest it as</source>
      <translation>建议为</translation>
    </message>
    <message>
      <source>Leave it out</source>
      <translation>不使用</translation>
    </message>
    <message>
      <source>Add labels later, or import them with labelled files.</source>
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
      <source>Chinese clinical records, with assertions and relations (clinical)</source>
      <translation>中文病历，含否定、可能等属性，以及部位和关系（clinical）</translation>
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
      <source>No model: learn from this project alone</source>
      <translation>无：只从本项目学习</translation>
    </message>
    <message>
      <source>A model file…</source>
      <translation>选择模型文件…</translation>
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
      <source>Start from</source>
      <translation>初始模型</translation>
    </message>
    <message>
      <source>Language of the records</source>
      <translation>病历语言</translation>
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
      <source>The model's own labels</source>
      <translation>模型自带的标签</translation>
    </message>
    <message>
      <source>Relations: {types}</source>
      <translation>关系：{types}</translation>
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
      <source>Put a shortcut on the desktop, and open .cner files with a double click?</source>
      <translation>在桌面添加快捷方式，并通过双击打开 .cner 文件？</translation>
    </message>
    <message>
      <source>Add shortcut</source>
      <translation>添加快捷方式</translation>
    </message>
    <message>
      <source>The shortcut is on the desktop. Do not move or delete {folder}.</source>
      <translation>快捷方式已添加到桌面。请不要移动或删除 {folder}。</translation>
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
    <message>
      <source>By these notes, does the patient have “{column}”?</source>
      <translation>根据这些病历，患者是否有“{column}”？</translation>
    </message>
    <message>
      <source>Read all the notes. Present wins if they disagree. A relative's illness, or a hypothetical one, counts as not mentioned.</source>
      <translation>请读完全部病历。前后不一致时以肯定为准。亲属的情况和假设的情况都算未提及。</translation>
    </message>
    <message>
      <source>Present</source>
      <translation>肯定</translation>
    </message>
    <message>
      <source>Only suspected</source>
      <translation>仅为可能</translation>
    </message>
    <message>
      <source>Denied</source>
      <translation>否定</translation>
    </message>
    <message>
      <source>Not mentioned</source>
      <translation>未提及</translation>
    </message>
    <message>
      <source>Choose the notes</source>
      <translation>选择病历</translation>
    </message>
    <message>
      <source>Next keyword</source>
      <translation>下一个关键词</translation>
    </message>
    <message>
      <source>Previous patient</source>
      <translation>上一位患者</translation>
    </message>
    <message>
      <source>Next patient</source>
      <translation>下一位患者</translation>
    </message>
    <message>
      <source>Show the result</source>
      <translation>查看结果</translation>
    </message>
    <message>
      <source>The group covers: {members}</source>
      <translation>此分组包括：{members}</translation>
    </message>
    <message>
      <source>Answered and saved: {n:,} of {all:,}</source>
      <translation>已回答并保存：{n:,} / {all:,}</translation>
    </message>
    <message>
      <source>No. {number}: {patient} · Records: {records:,} · Keywords: {keywords:,}</source>
      <translation>第 {number} 例：{patient} · 病历：{records:,} · 关键词：{keywords:,}</translation>
    </message>
    <message>
      <source>Reading the records</source>
      <translation>正在读取病历</translation>
    </message>
    <message>
      <source>Patients whose notes are missing or have changed, and who are passed over: {n:,}. If the files have moved, choose them again.</source>
      <translation>有 {n:,} 例患者的病历找不到或已改变，将被跳过。如果文件换了位置，请重新选择。</translation>
    </message>
    <message>
      <source>Patients whose records are gone, and who are passed over: {n:,}.</source>
      <translation>有 {n:,} 例患者的病历已被移除，将被跳过。</translation>
    </message>
    <message>
      <source>The table says: {value}</source>
      <translation>表格中为：{value}</translation>
    </message>
    <message>
      <source>Check of {table}, drawn {time}</source>
      <translation>核查 {table}（抽样于 {time}）</translation>
    </message>
    <message>
      <source>Table of patients</source>
      <translation>患者表</translation>
    </message>
    <message>
      <source>Sample drawn</source>
      <translation>抽样时间</translation>
    </message>
    <message>
      <source>State of the check</source>
      <translation>核查情况</translation>
    </message>
    <message>
      <source>Delete the check of “{column}”, with its answers ({n:,})? This cannot be undone.</source>
      <translation>要删除对“{column}”的核查及其 {n:,} 个判断吗？此操作无法撤销。</translation>
    </message>
    <message>
      <source>Checks of columns</source>
      <translation>列的核查</translation>
    </message>
    <message>
      <source>No column has been checked yet. Make a table of patients, and choose a column.</source>
      <translation>还没有核查过任何一列。请先生成患者表，再选择一列。</translation>
    </message>
    <message>
      <source>Open the check</source>
      <translation>打开核查</translation>
    </message>
    <message>
      <source>New check…</source>
      <translation>新建核查…</translation>
    </message>
    <message>
      <source>Value in the table</source>
      <translation>表格中的取值</translation>
    </message>
    <message>
      <source>Patients</source>
      <translation>患者数</translation>
    </message>
    <message>
      <source>Reviewed</source>
      <translation>已核查</translation>
    </message>
    <message>
      <source>Found present</source>
      <translation>判为肯定</translation>
    </message>
    <message>
      <source>Estimated cases</source>
      <translation>估计阳性人数</translation>
    </message>
    <message>
      <source>Errors in the table: {n:,}</source>
      <translation>表格的错误：{n:,}</translation>
    </message>
    <message>
      <source>Back to the answers</source>
      <translation>返回各例判断</translation>
    </message>
    <message>
      <source>Precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>Of the present cells, how many are right.</source>
      <translation>取值为肯定的患者中，有多少是对的。</translation>
    </message>
    <message>
      <source>Sensitivity</source>
      <translation>灵敏度</translation>
    </message>
    <message>
      <source>Of the patients who have it, how many the table found.</source>
      <translation>确有此项的患者中，表格找到了多少。</translation>
    </message>
    <message>
      <source>Sensitivity with keywords</source>
      <translation>有关键词时的灵敏度</translation>
    </message>
    <message>
      <source>The same, leaving out the empty cells with no keyword.</source>
      <translation>同上，但不计空白且无关键词的患者。</translation>
    </message>
    <message>
      <source>Check a column</source>
      <translation>核查一列</translation>
    </message>
    <message>
      <source>No. {number}</source>
      <translation>第 {number} 例</translation>
    </message>
    <message>
      <source>For a paper</source>
      <translation>用于论文的表述</translation>
    </message>
    <message>
      <source>You read the notes of a random sample of patients, and say for each whether they have it. That gives the column's precision and sensitivity. You can stop at any time, and go on later.</source>
      <translation>请阅读随机抽取的患者的病历，逐个判断患者是否有此项，由此得出这一列的精确率和灵敏度。可以随时停下，以后接着做。</translation>
    </message>
    <message>
      <source>Keywords are highlighted, and help to find the patients whom the table missed.</source>
      <translation>关键词会高亮显示，并用来寻找表格漏掉的患者。</translation>
    </message>
    <message>
      <source>Patients to read: {n:,}. If you find no error, the result will be:
Precision: {precision}
Sensitivity: {sensitivity}</source>
      <translation>共需阅读 {n:,} 例患者。如果没有发现错误，结果将是：
精确率：{precision}
灵敏度：{sensitivity}</translation>
    </message>
    <message>
      <source>Keywords</source>
      <translation>关键词</translation>
    </message>
    <message>
      <source>More keywords</source>
      <translation>补充关键词</translation>
    </message>
    <message>
      <source>Draw the sample</source>
      <translation>抽取样本</translation>
    </message>
    <message>
      <source>Synonyms and abbreviations, separated by commas</source>
      <translation>同义词和缩写，用逗号分隔</translation>
    </message>
    <message>
      <source>To read</source>
      <translation>抽取人数</translation>
    </message>
    <message>
      <source>To narrow the interval of sensitivity, read more of “{stratum}”.</source>
      <translation>要缩窄灵敏度的区间，请在“{stratum}”中多抽一些。</translation>
    </message>
    <message>
      <source>Label new notes…</source>
      <translation>标注新病历…</translation>
    </message>
    <message>
      <source>Table of patients…</source>
      <translation>患者表…</translation>
    </message>
    <message>
      <source>Checks of columns…</source>
      <translation>列的核查…</translation>
    </message>
    <message>
      <source>One term or code on each line. * stands for any text, as in E11* or *糖尿病*.</source>
      <translation>每行一个术语或编码。
* 代表任意文字，如 E11* 或 *糖尿病*。</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Name, terms and codes</source>
      <translation>名称、术语和编码</translation>
    </message>
    <message>
      <source>Concepts found (patients)</source>
      <translation>已找到的概念（患者数）</translation>
    </message>
    <message>
      <source>The column's name</source>
      <translation>列名</translation>
    </message>
    <message>
      <source>New group</source>
      <translation>新建分组</translation>
    </message>
    <message>
      <source>Label new notes</source>
      <translation>标注新病历</translation>
    </message>
    <message>
      <source>Choose files or a folder, or drop them here.

Notes are read from text, Word, PDF, Excel, CSV and zip files.
They are not added to the project.</source>
      <translation>请选择文件或文件夹，或把它们拖到这里。

可读取文本、Word、PDF、Excel、CSV 和 zip 文件中的病历。
这些病历不会加入项目。</translation>
    </message>
    <message>
      <source>Leave out the pretrained encoder: much faster, less accurate</source>
      <translation>不用预训练编码器：快得多，但准确度较低</translation>
    </message>
    <message>
      <source>Stopped. To go on from there, start again with the same notes and output.</source>
      <translation>已停止。用相同的病历和输出位置再次开始，即可接着做。</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>There is no model yet. Confirm some sentences, and wait until the status bar shows a model.</source>
      <translation>还没有模型。请先确认一些句子，等状态栏显示模型后再试。</translation>
    </message>
    <message>
      <source>The project's records</source>
      <translation>项目中的病历</translation>
    </message>
    <message>
      <source>Other notes, from files</source>
      <translation>文件中的其他病历</translation>
    </message>
    <message>
      <source>Open an earlier table…</source>
      <translation>打开以前的表格…</translation>
    </message>
    <message>
      <source>Rarer codes and terms get no column.</source>
      <translation>提及人数更少的编码和术语不单独成列。</translation>
    </message>
    <message>
      <source>Fewest patients</source>
      <translation>最少患者数</translation>
    </message>
    <message>
      <source>Tick at least one label.</source>
      <translation>请至少勾选一个标签。</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Edit groups…</source>
      <translation>编辑分组…</translation>
    </message>
    <message>
      <source>A group makes one column of several terms and codes.</source>
      <translation>分组把多个术语和编码合成一列。</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>No concept was found.</source>
      <translation>没有找到任何概念。</translation>
    </message>
    <message>
      <source>Check this column…</source>
      <translation>核查这一列…</translation>
    </message>
    <message>
      <source>empty</source>
      <translation>空白</translation>
    </message>
    <message>
      <source>Open the table</source>
      <translation>打开表格</translation>
    </message>
    <message>
      <source>Change the options…</source>
      <translation>修改选项…</translation>
    </message>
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
      <translation>Kappa 系数</translation>
    </message>
    <message>
      <source>Attribute agreement</source>
      <translation>属性一致率</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>句子</translation>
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
      <source>Strict F1 needs the same label and fragments; relaxed F1, the same label and a shared character. Kappa compares characters and allows for chance. Suggestions make people agree more, so work done with them is shown separately.</source>
      <translation>严格 F1 要求标签和片段完全相同；宽松 F1 要求标签相同且至少有一个字重叠。Kappa 逐字比较，并扣除偶然一致。建议会使两人趋同，因此有建议的标注单独列出。</translation>
    </message>
    <message>
      <source>No sentence has been confirmed by two people yet. Assign a share of the records to two, and merge their packs.</source>
      <translation>还没有经两人确认的句子。请把一部分病历分给两个人，并合并他们的任务包。</translation>
    </message>
    <message>
      <source>Without suggestions</source>
      <translation>未显示建议</translation>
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
      <source>No entities to compare.</source>
      <translation>没有可比较的实体。</translation>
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
      <source>{name} (lead)</source>
      <translation>{name}（负责人）</translation>
    </message>
    <message>
      <source>Assign records</source>
      <translation>分配病历</translation>
    </message>
    <message>
      <source>Also hide suggestions in records that one person labels</source>
      <translation>单人标注的病历也不显示建议</translation>
    </message>
    <message>
      <source>Assign</source>
      <translation>分配</translation>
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
      <source>Labelled by two, blind</source>
      <translation>双人盲标</translation>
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
      <source>Merged. Refresh the packs before you return them, either now or after answering the questions.</source>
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
      <source>Merged, with conflicts. Resolve them under Team, Adjudicate.</source>
      <translation>已合并，但有冲突。请在“团队”菜单的“裁定”中处理。</translation>
    </message>
    <message>
      <source>Some work could not be merged. Keep these packs until it has been.</source>
      <translation>部分工作未能合并。在合并完成之前，请保留这些任务包。</translation>
    </message>
    <message>
      <source>Refresh these packs</source>
      <translation>更新这些任务包</translation>
    </message>
    <message>
      <source>A pack holds one person's records, the labels and the model's suggestions. Keep it confidential. A pack that is already in the folder keeps its work.</source>
      <translation>任务包含有一个人的病历、标签和模型给出的建议，请注意保密。文件夹中已有的任务包会保留其中的工作。</translation>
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
      <source>refresh {file}</source>
      <translation>更新 {file}</translation>
    </message>
    <message>
      <source>Person</source>
      <translation>人名</translation>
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
      <source>Double-labelled</source>
      <translation>双人标注</translation>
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
      <source>Names and roles are not protected by passwords. Anyone who can open the project can choose any name.</source>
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
      <source>Add a terminology</source>
      <translation>添加术语表</translation>
    </message>
    <message>
      <source>A short name, such as ICD10</source>
      <translation>简称，例如 ICD10</translation>
    </message>
    <message>
      <source>Choose the column of codes and the column of names.</source>
      <translation>请选择编码列和名称列。</translation>
    </message>
    <message>
      <source>For the labels</source>
      <translation>适用标签</translation>
    </message>
    <message>
      <source>Sheet</source>
      <translation>工作表</translation>
    </message>
    <message>
      <source>Column of codes</source>
      <translation>编码列</translation>
    </message>
    <message>
      <source>Column of names</source>
      <translation>名称列</translation>
    </message>
    <message>
      <source>Replace {name}? Entities keep the codes that they have.</source>
      <translation>要替换 {name} 吗？实体已有的编码会保留。</translation>
    </message>
    <message>
      <source>Tick the labels whose entities take these codes.</source>
      <translation>请勾选使用这些编码的标签。</translation>
    </message>
    <message>
      <source>Give the terminology a short name.</source>
      <translation>请为术语表填写一个简称。</translation>
    </message>
    <message>
      <source>{count:,} rows</source>
      <translation>{count:,} 行</translation>
    </message>
    <message>
      <source>Terminologies…</source>
      <translation>术语表…</translation>
    </message>
    <message>
      <source>A terminology is a table of codes and names, such as your hospital's ICD-10. Add it from an Excel or CSV file, and annotators can give its codes to entities.</source>
      <translation>术语表是编码与名称的对照表，例如本院的 ICD-10。从 Excel 或 CSV 文件添加后，标注员即可为实体编码。</translation>
    </message>
    <message>
      <source>Tables (*.xlsx *.xls *.ods *.csv *.tsv *.txt);;All files (*)</source>
      <translation>表格 (*.xlsx *.xls *.ods *.csv *.tsv *.txt);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Terminologies</source>
      <translation>术语表</translation>
    </message>
    <message>
      <source>Labels that take its codes</source>
      <translation>使用其编码的标签</translation>
    </message>
    <message>
      <source>Add from a file…</source>
      <translation>从文件添加…</translation>
    </message>
    <message>
      <source>{name} ({count:,} rows)</source>
      <translation>{name}（{count:,} 行）</translation>
    </message>
    <message>
      <source>Remove {name}? Entities keep the codes that they have.</source>
      <translation>要删除 {name} 吗？实体已有的编码会保留。</translation>
    </message>
    <message>
      <source>Loading the terminology</source>
      <translation>正在载入术语表</translation>
    </message>
    <message>
      <source>This label has no terminology. The lead can add one under Project &gt; Terminologies.</source>
      <translation>此标签没有术语表。负责人可在“项目 &gt; 术语表”中添加。</translation>
    </message>
    <message>
      <source>Choose a code</source>
      <translation>选择编码</translation>
    </message>
    <message>
      <source>Type a name, a code or pinyin initials</source>
      <translation>输入名称、编码或拼音首字母</translation>
    </message>
    <message>
      <source>Add code</source>
      <translation>添加编码</translation>
    </message>
    <message>
      <source>Choose with ↑ and ↓, then press Enter.</source>
      <translation>用 ↑ 和 ↓ 选择，再按 Enter。</translation>
    </message>
    <message>
      <source>Nothing matches. Try fewer characters.</source>
      <translation>没有匹配项。请少输入几个字。</translation>
    </message>
    <message>
      <source>There is no layer “{name}”. Choose one of: {known}.</source>
      <translation>没有标注层“{name}”。请从以下选择：{known}。</translation>
    </message>
    <message>
      <source>Waiting for another job to finish</source>
      <translation>正在等待另一项任务结束</translation>
    </message>
    <message>
      <source>Cancelled. The current model stays in use.</source>
      <translation>已取消。继续使用当前模型。</translation>
    </message>
    <message>
      <source>Test: {score}.</source>
      <translation>测试集：{score}。</translation>
    </message>
    <message>
      <source>The worker met an unexpected error ({kind}), and the current model stays in use. Details, without record text, are in {log}.</source>
      <translation>后台进程遇到意外错误（{kind}），继续使用当前模型。详情（不含病历文本）见 {log}。</translation>
    </message>
    <message>
      <source>The model ran out of memory, and the current one stays in use. Close other programs and retrain, or choose the smaller model “crf”.</source>
      <translation>内存不足，继续使用当前模型。请关闭其他程序后重新训练，或改用较小的“crf”模型。</translation>
    </message>
    <message>
      <source>Starting</source>
      <translation>正在启动</translation>
    </message>
    <message>
      <source>Checking the labels, part {part} of {parts}</source>
      <translation>正在核查标注，第 {part} 部分，共 {parts} 部分</translation>
    </message>
    <message>
      <source>Ranking the queue</source>
      <translation>正在排列队列</translation>
    </message>
    <message>
      <source>The search for identifiers has learnt from {n:,} records.</source>
      <translation>身份信息查找已从 {n:,} 份病历中学习。</translation>
    </message>
    <message>
      <source>Updating suggestions</source>
      <translation>正在更新建议</translation>
    </message>
    <message>
      <source>Suggesting for the head of the queue</source>
      <translation>正在为队列前部生成建议</translation>
    </message>
    <message>
      <source>Reading with the encoder</source>
      <translation>正在用编码器读取</translation>
    </message>
    <message>
      <source>Model {damaged} is damaged, so new sentences get no suggestions from it. Retrain to make a new one.</source>
      <translation>模型 {damaged} 已损坏，无法为新句子给出建议。请重新训练以生成新模型。</translation>
    </message>
    <message>
      <source>Loading the model</source>
      <translation>正在载入模型</translation>
    </message>
    <message>
      <source>Model {damaged} is damaged, so model {number} is used instead. Retrain to make a new one.</source>
      <translation>模型 {damaged} 已损坏，已改用模型 {number}。请重新训练以生成新模型。</translation>
    </message>
    <message>
      <source>Model {number} is ready, trained on {sentences} sentences. Dev: {score}.</source>
      <translation>模型 {number} 已就绪，共用 {sentences} 个句子训练。验证集：{score}。</translation>
    </message>
    <message>
      <source>{ready} Left out until they are adjudicated: {count} disputed sentences.</source>
      <translation>{ready}另有 {count} 个有分歧的句子，裁定前不用于训练。</translation>
    </message>
    <message>
      <source>Model {number} is clearly worse on the same dev sentences (F1 {new} against {old}), so model {current} stays in use. The lead can still choose it from the training history.</source>
      <translation>在相同的验证集句子上，模型 {number} 明显更差（F1 {new}，原为 {old}），因此继续使用模型 {current}。负责人仍可在训练历史中选用它。</translation>
    </message>
    <message>
      <source>Saving the model</source>
      <translation>正在保存模型</translation>
    </message>
    <message>
      <source>Preparing to train</source>
      <translation>正在准备训练</translation>
    </message>
    <message>
      <source>Training diverged. Try again with a lower learning_rate.</source>
      <translation>训练未能收敛。请调低 learning_rate 后重试。</translation>
    </message>
    <message>
      <source>Scoring the model</source>
      <translation>正在评估模型</translation>
    </message>
    <message>
      <source>too little to tell (no sentence is confirmed)</source>
      <translation>样本太少，无法判断（尚无已确认的句子）</translation>
    </message>
    <message>
      <source>{layer}: no training sentence is confirmed for this layer yet.</source>
      <translation>{layer}：还没有训练句子确认过这一层。</translation>
    </message>
    <message>
      <source>Model {number} is clearly worse on the same dev sentences, so model {current} stays in use. The lead can still choose it from the training history.</source>
      <translation>模型 {number} 在同样的验证句子上明显更差，因此继续使用模型 {current}。负责人仍可在训练历史中选用它。</translation>
    </message>
    <message>
      <source>Confirming repeated sentences</source>
      <translation>正在确认重复的句子</translation>
    </message>
    <message>
      <source>The code is empty. Choose one from the terminology.</source>
      <translation>编码为空。请从术语表中选择。</translation>
    </message>
    <message>
      <source>Labelling</source>
      <translation>正在标注</translation>
    </message>
    <message>
      <source>Setting the attribute</source>
      <translation>正在设置属性</translation>
    </message>
    <message>
      <source>Sending back</source>
      <translation>正在退回</translation>
    </message>
    <message>
      <source>Moving entities to the new label</source>
      <translation>正在把实体移到新标签</translation>
    </message>
    <message>
      <source>“{label}” is on {count} entities, so it was kept. Merge it into another label instead.</source>
      <translation>有 {count} 个实体使用“{label}”，因此未删除。请改为合并到其他标签。</translation>
    </message>
    <message>
      <source>{count} entities have {attribute} = {value}, so nothing was saved. Keep that value, or change those entities first.</source>
      <translation>有 {count} 个实体的 {attribute} 为 {value}，因此未保存。请保留该取值，或先修改这些实体。</translation>
    </message>
    <message>
      <source>That sentence has just been cut differently. Look at it again.</source>
      <translation>这个句子刚被重新切分。请再看一遍。</translation>
    </message>
    <message>
      <source>{name} made this relation. Ask the lead to change it.</source>
      <translation>这个关系是 {name} 标注的。请负责人来修改。</translation>
    </message>
    <message>
      <source>That entity has just been changed elsewhere. Look at it again.</source>
      <translation>该实体刚在别处被修改，请重新查看。</translation>
    </message>
    <message>
      <source>“{type}” is the type of {count} relations, so it was kept. Merge it into another type instead.</source>
      <translation>有 {count} 个关系属于“{type}”，因此未删除。请把它合并到其他类型。</translation>
    </message>
    <message>
      <source>Moving relations to the new type</source>
      <translation>正在把关系改为新类型</translation>
    </message>
    <message>
      <source>A relation joins two different entities of one record. Choose another.</source>
      <translation>关系只能连接同一份病历中的两个不同实体。请另选一个。</translation>
    </message>
    <message>
      <source>“{type}” cannot lead from {head} to {tail}. Choose another type, or ask the lead to allow it.</source>
      <translation>“{type}”不能从{head}指向{tail}。请另选类型，或请负责人允许这种用法。</translation>
    </message>
    <message>
      <source>This regular expression is too slow, so the search stopped. Make it more specific.</source>
      <translation>这个正则表达式太慢，搜索已停止。请把它写得更具体一些。</translation>
    </message>
    <message>
      <source>This regular expression is unfinished or wrong, near character {position}.</source>
      <translation>正则表达式不完整或有误，位置在第 {position} 个字符附近。</translation>
    </message>
    <message>
      <source>{name} confirmed this sentence. Edit it to suggest a correction, or ask the lead.</source>
      <translation>此句已由 {name} 确认。可以直接修改以提出更正，或向负责人提问。</translation>
    </message>
    <message>
      <source>The label {label} no longer exists. Choose another.</source>
      <translation>标签 {label} 已不存在，请另选一个。</translation>
    </message>
    <message>
      <source>A label needs a name. Type one.</source>
      <translation>标签需要名称，请输入。</translation>
    </message>
    <message>
      <source>“{id}” cannot be a label's id. Use only the letters A to Z, digits, _ and -.</source>
      <translation>“{id}”不能用作标签标识。只能使用英文字母、数字、_ 和 -。</translation>
    </message>
    <message>
      <source>“{colour}” is not a colour. Write one like #56b4e9.</source>
      <translation>“{colour}”不是颜色。请写成 #56b4e9 的形式。</translation>
    </message>
    <message>
      <source>“{key}” cannot be a label's key. Choose one of {keys}.</source>
      <translation>“{key}”不能用作标签的快捷键。请从 {keys} 中选择。</translation>
    </message>
    <message>
      <source>The label “{label}” already has that name or id. Choose another, or merge them.</source>
      <translation>标签“{label}”已使用该名称或标识。请换一个，或合并这两个标签。</translation>
    </message>
    <message>
      <source>The key {key} belongs to “{label}”. Choose another.</source>
      <translation>快捷键 {key} 已用于“{label}”，请另选一个。</translation>
    </message>
    <message>
      <source>Each attribute needs a name of its own and at least one value.</source>
      <translation>每个属性都需要不重复的名称和至少一个取值。</translation>
    </message>
    <message>
      <source>Links</source>
      <translation>链接</translation>
    </message>
    <message>
      <source>Relations</source>
      <translation>关系</translation>
    </message>
    <message>
      <source>This file is one annotator's pack. Do that in the main project, then merge and refresh the pack.</source>
      <translation>此文件是一位标注员的任务包。请在主项目中进行此操作，再合并并更新任务包。</translation>
    </message>
    <message>
      <source>The project has no annotator called “{name}”. Choose one of: {known}.</source>
      <translation>项目中没有名为“{name}”的标注员。可选：{known}。</translation>
    </message>
    <message>
      <source>An annotator needs a name. Type one.</source>
      <translation>标注员需要姓名，请输入。</translation>
    </message>
    <message>
      <source>{project} already exists, and was left as it is. Open it, or choose another name.</source>
      <translation>{project} 已存在，未作改动。请打开它，或换一个名称。</translation>
    </message>
    <message>
      <source>The relation type {type} no longer exists. Choose another.</source>
      <translation>关系类型 {type} 已不存在。请另选一个。</translation>
    </message>
    <message>
      <source>A relation type needs a name and an id, each of at most {limit} characters on one line.</source>
      <translation>关系类型需要名称和标识，各不超过 {limit} 个字符，且不能换行。</translation>
    </message>
    <message>
      <source>The relation type “{type}” already has that name or id. Choose another, or merge them.</source>
      <translation>关系类型“{type}”已使用该名称或标识。请另取一个，或将两者合并。</translation>
    </message>
    <message>
      <source>There is no label “{name}”. Choose from: {names}.</source>
      <translation>没有标签“{name}”。可选：{names}。</translation>
    </message>
    <message>
      <source>Opening sentences again</source>
      <translation>正在重新打开句子</translation>
    </message>
    <message>
      <source>An import into this project has not finished, so nothing was changed. Try again when it has.</source>
      <translation>本项目有一次导入尚未完成，因此未做任何更改。请在导入完成后重试。</translation>
    </message>
    <message>
      <source>That step was left as it is, because later work depends on it or has changed it. Correct it by hand.</source>
      <translation>之后的工作依赖或修改了这一步，因此它保持不变。请手动修正。</translation>
    </message>
    <message>
      <source>That record has been removed from the project. Choose another.</source>
      <translation>该病历已从项目中移除，请另选一份。</translation>
    </message>
    <message>
      <source>{source} is a model of the type “{kind}”. Choose an encoder of one of these types: {known}.</source>
      <translation>{source} 是“{kind}”类型的模型。请选择以下类型之一的编码器：{known}。</translation>
    </message>
    <message>
      <source>{source} has no tokenizer.json or vocab.txt. Choose a complete copy of the model.</source>
      <translation>{source} 中没有 tokenizer.json 或 vocab.txt。请选择完整的模型副本。</translation>
    </message>
    <message>
      <source>{source} has no model.safetensors. Weights in other files, such as pytorch_model.bin, are not loaded, because a pickle can run code. Choose a model that has that file.</source>
      <translation>{source} 中没有 model.safetensors。pytorch_model.bin 等其他权重文件不会被加载，因为 pickle 文件可能执行代码。请选择带有该文件的模型。</translation>
    </message>
    <message>
      <source>{source} has {count} million parameters, and would need too much memory. Choose an encoder with at most {most} million.</source>
      <translation>{source} 有 {count} 百万个参数，占用内存过多。请选择参数不超过 {most} 百万的编码器。</translation>
    </message>
    <message>
      <source>{source} has no readable config.json, so it is not a model. Check the name or the folder.</source>
      <translation>{source} 中没有可读的 config.json，不是一个模型。请检查名称或文件夹。</translation>
    </message>
    <message>
      <source>The model.safetensors of {source} is incomplete or damaged. Download or copy it again. A clone made without Git LFS has only a placeholder.</source>
      <translation>{source} 的 model.safetensors 不完整或已损坏。请重新下载或复制。未使用 Git LFS 克隆时只会得到占位文件。</translation>
    </message>
    <message>
      <source>Downloading the encoder: {done} of {total} MB</source>
      <translation>正在下载编码器：{done} / {total} MB</translation>
    </message>
    <message>
      <source>“{name}” is neither a folder nor the name of a model, such as google-bert/bert-base-chinese.</source>
      <translation>“{name}”既不是文件夹，也不是模型名称（如 google-bert/bert-base-chinese）。</translation>
    </message>
    <message>
      <source>The encoder could not be downloaded from {address}. Check the network, or give a mirror. On a PC without a network, install it from a folder that was copied from another PC.</source>
      <translation>无法从 {address} 下载编码器。请检查网络，或填写镜像地址。在不联网的电脑上，请从另一台电脑复制来的文件夹安装。</translation>
    </message>
    <message>
      <source>{address} has no public model “{name}” at that revision, and there is no such folder. Check the name, or try a mirror.</source>
      <translation>{address} 上没有该版本的公开模型“{name}”，本机也没有这个文件夹。请检查名称，或改用镜像。</translation>
    </message>
    <message>
      <source>Connecting</source>
      <translation>正在连接</translation>
    </message>
    <message>
      <source>No encoder is installed for the language {language}.</source>
      <translation>语言 {language} 没有安装编码器。</translation>
    </message>
    <message>
      <source>Checking the encoder</source>
      <translation>正在校验编码器</translation>
    </message>
    <message>
      <source>The weights that were downloaded are not the published ones of {name}, so they were deleted. Try again, or use another mirror.</source>
      <translation>下载的权重与 {name} 发布的不一致，已删除。请重试，或改用其他镜像。</translation>
    </message>
    <message>
      <source>Copying the encoder</source>
      <translation>正在复制编码器</translation>
    </message>
    <message>
      <source>The disk that holds {folder} is too full for a backup. Free some space.</source>
      <translation>{folder} 所在的磁盘空间不足，无法备份。请清理磁盘。</translation>
    </message>
    <message>
      <source>{project} is damaged, so it was not backed up. Restore an earlier backup in the window, or with `cner restore`.</source>
      <translation>{project} 已损坏，因此没有备份。请通过“文件 › 从备份恢复”或 `cner restore` 恢复较早的备份。</translation>
    </message>
    <message>
      <source>Copying the project</source>
      <translation>正在复制项目</translation>
    </message>
    <message>
      <source>{path} is on a network drive, where a dropped connection or a second user can damage a project. Use this computer's own disk. To work as a team, give each annotator a pack or use a shared server.</source>
      <translation>{path} 位于网络驱动器上，连接中断或多人同时使用都可能损坏项目。请使用本机磁盘。如需团队协作，请给每位标注员一个任务包，或使用共享服务器。</translation>
    </message>
    <message>
      <source>{path} is in a folder that a cloud service synchronises. That sends the patients' text away, and can damage a project that is open. Use a folder that stays on this computer.</source>
      <translation>{path} 位于云服务同步的文件夹中。这会把病历文本传到外部，还可能损坏正在打开的项目。请使用只保存在本机的文件夹。</translation>
    </message>
    <message>
      <source>{project} is open in another window. Use that window, or close it first. For several people at once, use packs or a shared server.</source>
      <translation>{project} 已在另一个窗口中打开。请使用那个窗口，或先关闭它。多人同时标注请使用任务包或共享服务器。</translation>
    </message>
    <message>
      <source>Collecting identifiers</source>
      <translation>正在汇总身份信息</translation>
    </message>
    <message>
      <source>Identifiers replaced: {n:,}. The files were searched for every known value.</source>
      <translation>已替换的身份信息：{n:,}。已在文件中逐一检索所有已知的值。</translation>
    </message>
    <message>
      <source>Nothing was written, because the identifier “{value}” would have been in {file}. Take it out of the labels or settings that hold it. If it identifies nobody, dismiss it under Project, Review identifiers.</source>
      <translation>身份信息“{value}”会出现在 {file} 中，因此没有写出任何文件。请从含有它的标签或设置中删去。如果它不指向任何人，请在“项目 → 核查身份信息”中将它排除。</translation>
    </message>
    <message>
      <source>Select the words of the identifier first.</source>
      <translation>请先选中身份信息所在的文字。</translation>
    </message>
    <message>
      <source>Identifiers may remain in the records that no person has checked</source>
      <translation>未经人工核查的病历中可能仍有身份信息</translation>
    </message>
    <message>
      <source>Have someone read them before they are shared.</source>
      <translation>共享之前，请安排人员通读。</translation>
    </message>
    <message>
      <source>Records were left out because no person has checked them for identifiers</source>
      <translation>有些病历的身份信息未经人工核查，已略去</translation>
    </message>
    <message>
      <source>Check them under Project, Review identifiers.</source>
      <translation>请在“项目 → 核查身份信息”中核查。</translation>
    </message>
    <message>
      <source>No person has checked these records for identifiers, so nothing was written. Check them under Project, Review identifiers, or include unchecked records (--unchecked).</source>
      <translation>这些病历的身份信息都未经人工核查，因此没有写出任何文件。请在“项目 → 核查身份信息”中核查，或选择包含未核查的病历（--unchecked）。</translation>
    </message>
    <message>
      <source>These records hold identifiers, such as names, numbers or dates, which will be written as they are.</source>
      <translation>这些病历含有姓名、号码、日期等身份信息，它们将按原样写出。</translation>
    </message>
    <message>
      <source>These metadata fields were kept, with the identifiers found in them replaced: {fields}.</source>
      <translation>以下附加信息字段已保留，其中找到的身份信息已替换：{fields}。</translation>
    </message>
    <message>
      <source>Read them, or export without metadata (--no-metadata).</source>
      <translation>请通读这些字段，或导出时不带附加信息（--no-metadata）。</translation>
    </message>
    <message>
      <source>Terms of more than {limit} characters were left out</source>
      <translation>超过 {limit} 个字的词条未导入</translation>
    </message>
    <message>
      <source>Terms that are already in the dictionary keep the label they had</source>
      <translation>词典中已有的词条保留原来的标签</translation>
    </message>
    <message>
      <source>To change it, undo the import that brought them and import this list again.</source>
      <translation>如需更改，请撤销带入这些词条的那次导入，再导入此列表。</translation>
    </message>
    <message>
      <source>{path} has no labelled text to score against.</source>
      <translation>{path} 中没有可供评分的已标注文本。</translation>
    </message>
    <message>
      <source>No record of {gold} has its name or text in {predicted}.</source>
      <translation>{gold} 的病历在 {predicted} 中都没有同名或同文的对应。</translation>
    </message>
    <message>
      <source>{what} ({count}): {names}</source>
      <translation>{what}（{count}）：{names}</translation>
    </message>
    <message>
      <source>Gold records without a prediction, counted as missed</source>
      <translation>没有预测结果、计为漏标的金标准病历</translation>
    </message>
    <message>
      <source>Predicted records without gold, not scored</source>
      <translation>没有金标准、未评分的预测病历</translation>
    </message>
    <message>
      <source>Gold records scored only where confirmed</source>
      <translation>只对已确认部分评分的金标准病历</translation>
    </message>
    <message>
      <source>Problems skipped</source>
      <translation>已跳过的问题</translation>
    </message>
    <message>
      <source>The record {name} has different texts in the two corpora, so its offsets cannot be compared.</source>
      <translation>病历 {name} 在两个语料中的文本不同，无法比较位置。</translation>
    </message>
    <message>
      <source>Adjudicate them and export again.</source>
      <translation>请裁定后重新导出。</translation>
    </message>
    <message>
      <source>Choose either all records (--all) or the finished ones (--finished).</source>
      <translation>请选择全部病历（--all）或已完成的病历（--finished），不能同时选择。</translation>
    </message>
    <message>
      <source>No record fits that choice, so nothing was exported.</source>
      <translation>没有符合条件的病历，未导出任何内容。</translation>
    </message>
    <message>
      <source>No record is finished yet. Export the confirmed work, or finish some records.</source>
      <translation>还没有已完成的病历。请导出已确认的文本，或先完成一些病历。</translation>
    </message>
    <message>
      <source>No record has confirmed work yet. Confirm some, or export all records (--all).</source>
      <translation>还没有已确认的病历。请先确认一些，或导出全部病历（--all）。</translation>
    </message>
    <message>
      <source>Names may remain unmasked in the unconfirmed text of some records</source>
      <translation>部分病历的未确认文本中可能仍有姓名未遮盖</translation>
    </message>
    <message>
      <source>The labels of sentences in open dispute were left out</source>
      <translation>分歧尚未裁定的句子，其标注未导出</translation>
    </message>
    <message>
      <source>{layer} in open dispute were left out</source>
      <translation>分歧尚未裁定的{layer}未导出</translation>
    </message>
    <message>
      <source>Read them before you share the export, or export only the confirmed text.</source>
      <translation>分享前请先通读，或只导出已确认的文本。</translation>
    </message>
    <message>
      <source>Partly confirmed records were written as passages of their confirmed text</source>
      <translation>部分确认的病历只按节选导出了已确认的文本</translation>
    </message>
    <message>
      <source>To export them whole, confirm the rest of them first.</source>
      <translation>如需整份导出，请先确认其余句子。</translation>
    </message>
    <message>
      <source>The labels of some records were left out because the second annotator has not finished them</source>
      <translation>部分病历的第二位标注者尚未完成，其标注未导出</translation>
    </message>
    <message>
      <source>Export again when both have finished.</source>
      <translation>请等两人都完成后重新导出。</translation>
    </message>
    <message>
      <source>Writing files</source>
      <translation>正在写入文件</translation>
    </message>
    <message>
      <source>Relations were left out because their other end is not in the passage</source>
      <translation>部分关系未导出，因为其另一端不在节选内</translation>
    </message>
    <message>
      <source>Confirm both sentences, and export them in the same split.</source>
      <translation>请确认这两个句子，并把它们导出到同一个数据划分。</translation>
    </message>
    <message>
      <source>{layer} are not yet confirmed in some records</source>
      <translation>部分病历的{layer}尚未确认</translation>
    </message>
    <message>
      <source>Other tools will take them as complete. Confirm them and export again.</source>
      <translation>其他工具会把它们当作已标注完整。请确认后重新导出。</translation>
    </message>
    <message>
      <source>Some records are partly model-labelled examples</source>
      <translation>部分病历含有模型标注的示例</translation>
    </message>
    <message>
      <source>Check their labels before you use them as a person's work.</source>
      <translation>当作人工标注使用前，请先核对。</translation>
    </message>
    <message>
      <source>Where a person has worked on a record, their labels were kept in place of the file's</source>
      <translation>已有人处理过的病历保留了其标注，未采用文件里的标注</translation>
    </message>
    <message>
      <source>To compare the two, import the file under another annotator's name (--annotator).</source>
      <translation>如需对比，请以另一位标注者的名义（--annotator）导入该文件。</translation>
    </message>
    <message>
      <source>Unchanged exports of this project were skipped, since it has their work</source>
      <translation>已跳过本项目未经修改的导出，因为项目中已有其全部内容</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Records were left out because they were purged from this project</source>
      <translation>曾从本项目彻底清除的病历未导入</translation>
    </message>
    <message>
      <source>If they should come back, import again with purged records included (--include-purged).</source>
      <translation>如需恢复，请选择同时导入已清除的病历（--include-purged），再导入一次。</translation>
    </message>
    <message>
      <source>The record {name} holds a NUL character, which PostgreSQL cannot store. Remove it from the file. Nothing was imported.</source>
      <translation>病历 {name} 含有 PostgreSQL 无法存储的 NUL 字符。请从文件中删除。未导入任何内容。</translation>
    </message>
    <message>
      <source>Some patients have several records, so their names have a suffix</source>
      <translation>部分患者有多份病历，名称后已加上后缀</translation>
    </message>
    <message>
      <source>Nothing needs doing, unless they are versions of the same record.</source>
      <translation>通常无需处理，除非它们是同一份病历的不同版本。</translation>
    </message>
    <message>
      <source>New records have the same text as records that the project already had</source>
      <translation>新病历与项目中已有病历的文本相同</translation>
    </message>
    <message>
      <source>In some records, the file's labels replaced those of an earlier import</source>
      <translation>部分病历中，文件里的标注替换了先前导入的标注</translation>
    </message>
    <message>
      <source>Some records came twice with different labels, and the first version was kept</source>
      <translation>部分病历出现两次且标注不同，已保留第一份</translation>
    </message>
    <message>
      <source>Events and other links of some records were left out, because only entities, attributes, relations and codes can be suggested</source>
      <translation>部分病历的事件等其他链接未导入，因为只有实体、属性、关系和编码可以作为建议</translation>
    </message>
    <message>
      <source>Records were renamed because a different record has their name</source>
      <translation>部分病历与另一份不同的病历重名，已改名</translation>
    </message>
    <message>
      <source>Check that they are not other versions of the same records.</source>
      <translation>请检查它们是否只是同一病历的不同版本。</translation>
    </message>
    <message>
      <source>If they are the same records, undo this import.</source>
      <translation>如果它们是同一份病历，请撤销这次导入。</translation>
    </message>
    <message>
      <source>If that was not meant, undo this import.</source>
      <translation>如果并非本意，请撤销本次导入。</translation>
    </message>
    <message>
      <source>To compare them, import each under its annotator's name (--annotator).</source>
      <translation>如需对比，请分别以各自标注者的名义（--annotator）导入。</translation>
    </message>
    <message>
      <source>Records that the project already had were moved to another split</source>
      <translation>项目中已有的部分病历改变了数据划分</translation>
    </message>
    <message>
      <source>Records that the project already had keep their split, though the file gives another</source>
      <translation>项目中已有的部分病历保留原来的数据划分，未采用文件里的划分</translation>
    </message>
    <message>
      <source>To move them, choose the split when importing (--split).</source>
      <translation>如需更改，请在导入时选择数据划分（--split）。</translation>
    </message>
    <message>
      <source>Give three shares for train, dev and test, such as 80,10,10.</source>
      <translation>请给出训练集、验证集和测试集的比例，例如 80,10,10。</translation>
    </message>
    <message>
      <source>The import was interrupted for too long, and nothing was imported. Start it again.</source>
      <translation>导入中断时间过长，未导入任何内容。请重新导入。</translation>
    </message>
    <message>
      <source>The details give each cause. Mend the files and import them again.</source>
      <translation>原因见“详情”。请修正文件后重新导入。</translation>
    </message>
    <message>
      <source>Wrote {records} and {entities} to {out}.</source>
      <translation>已将 {records}、{entities}导出到 {out}。</translation>
    </message>
    <message>
      <source>New records: {n:,}.</source>
      <translation>新增病历 {n:,} 份。</translation>
    </message>
    <message>
      <source>New terms in the dictionary: {terms:,}.</source>
      <translation>词典新增术语 {terms:,} 条。</translation>
    </message>
    <message>
      <source>New entities: {n:,}.</source>
      <translation>新增实体 {n:,} 个。</translation>
    </message>
    <message>
      <source>New suggestions: {n:,}.</source>
      <translation>新增建议 {n:,} 条。</translation>
    </message>
    <message>
      <source>New identifiers: {n:,}.</source>
      <translation>新增身份信息：{n:,}。</translation>
    </message>
    <message>
      <source>Records already in the project: {n:,}.</source>
      <translation>另有 {n:,} 份病历已在项目中。</translation>
    </message>
    <message>
      <source>{first} {second}</source>
      <translation>{first}{second}</translation>
    </message>
    <message>
      <source>Relations, codes and other links: {n:,}</source>
      <translation>关系、编码等关联：{n:,}</translation>
    </message>
    <message>
      <source>Records that now count as checked for identifiers: {n:,}</source>
      <translation>视为已核查身份信息的病历：{n:,}</translation>
    </message>
    <message>
      <source>Existing records whose labels were updated: {n:,}</source>
      <translation>标注有更新的已有病历：{n:,}</translation>
    </message>
    <message>
      <source>Read as: {formats}</source>
      <translation>读取格式：{formats}</translation>
    </message>
    <message>
      <source>Encodings: {encodings}</source>
      <translation>字符编码：{encodings}</translation>
    </message>
    <message>
      <source>1 record</source>
      <translation>1 份病历</translation>
    </message>
    <message>
      <source>{n:,} records</source>
      <translation>{n:,} 份病历</translation>
    </message>
    <message>
      <source>1 entity</source>
      <translation>1 个实体</translation>
    </message>
    <message>
      <source>{n:,} entities</source>
      <translation>{n:,} 个实体</translation>
    </message>
    <message>
      <source>Records by split: {splits}</source>
      <translation>各数据集的病历数：{splits}</translation>
    </message>
    <message>
      <source>Parts of the files have problems and were skipped</source>
      <translation>文件中有问题的部分已跳过</translation>
    </message>
    <message>
      <source>The training process was stopped from outside, perhaps for lack of memory. The current model stays in use. Close other programs and retrain.</source>
      <translation>训练进程被意外终止，可能是内存不足。继续使用当前模型。请关闭其他程序后重新训练。</translation>
    </message>
    <message>
      <source>The model stopped unexpectedly. Close other programs, and try again.</source>
      <translation>模型意外停止。请关闭其他程序后重试。</translation>
    </message>
    <message>
      <source>{file}, [{id}]: {cause}</source>
      <translation>{file}，[{id}]：{cause}</translation>
    </message>
    <message>
      <source>A relation type may have only id, name, guideline and lines like from = ["Symptom"] and to = ["Body"].</source>
      <translation>关系类型只能有 id、name、guideline，以及形如 from = ["Symptom"] 和 to = ["Body"] 的行。</translation>
    </message>
    <message>
      <source>A label may have only name, colour, key, guideline and lines like attributes.Assertion = ["present", "absent"].</source>
      <translation>标签只能包含 name、colour、key、guideline，以及形如 attributes.Assertion = ["present", "absent"] 的行。</translation>
    </message>
    <message>
      <source>“{name}” is neither a label preset nor a file. The presets are: {known}.</source>
      <translation>“{name}”既不是预设标签集，也不是文件。预设有：{known}。</translation>
    </message>
    <message>
      <source>{file} is not a label file: {cause}. Write a [LabelId] line for each label, followed by name = "…".</source>
      <translation>{file} 不是标签文件：{cause}。请为每个标签写一行 [LabelId]，其后写 name = "…"。</translation>
    </message>
    <message>
      <source>{done}
What it held before is kept in {kept}</source>
      <translation>{done}
原有内容保存在 {kept}</translation>
    </message>
    <message>
      <source>Restored {project} from {backup}</source>
      <translation>已从 {backup} 恢复 {project}</translation>
    </message>
    <message>
      <source>A project on a server has no backup folder. Name the backup file.</source>
      <translation>服务器上的项目没有备份文件夹。请指定备份文件。</translation>
    </message>
    <message>
      <source>{done}
Records left out, because they were purged: {count}</source>
      <translation>{done}
因已被彻底清除而未恢复的病历：{count}</translation>
    </message>
    <message>
      <source>{file} already exists. Choose a new name for the backup.</source>
      <translation>{file} 已存在。请为备份另取一个名称。</translation>
    </message>
    <message>
      <source>No backup that passes the check was found beside the project. Keep the project, and export its labels now. A copy from elsewhere helps only if it passes `cner check`.</source>
      <translation>项目旁没有找到能通过检查的备份。请保留该项目，并立即导出其中的标注。别处的副本只有通过 `cner check` 才有用。</translation>
    </message>
    <message>
      <source>The file is damaged: {detail}</source>
      <translation>文件已损坏：{detail}</translation>
    </message>
    <message>
      <source>Rows of {table} refer to {parent} that are missing.</source>
      <translation>{table} 表引用了 {parent} 表中不存在的数据。</translation>
    </message>
    <message>
      <source>{table} holds a value that cannot be read.</source>
      <translation>{table} 表中有无法读取的值。</translation>
    </message>
    <message>
      <source>The backup {file} passes the check. Restore it in the window, or with `cner restore`. Later work stays in the copy that a restore sets aside.</source>
      <translation>备份 {file} 通过了检查。请在窗口中或用 `cner restore` 恢复它。此后的工作会保留在恢复时另存的副本中。</translation>
    </message>
    <message>
      <source>Checking the file</source>
      <translation>正在检查文件</translation>
    </message>
    <message>
      <source>Checking the records</source>
      <translation>正在检查病历</translation>
    </message>
    <message>
      <source>The file is damaged, and part of it cannot be read.</source>
      <translation>文件已损坏，部分内容无法读取。</translation>
    </message>
    <message>
      <source>{project} already holds something, and was left as it is. Choose a new file or an empty database.</source>
      <translation>{project} 已有内容，未作改动。请选择新文件或空数据库。</translation>
    </message>
    <message>
      <source>Some text in the table “{table}” holds the character U+0000 (NUL), which a server cannot store. Nothing was copied. Remove that character, or keep working in the file.</source>
      <translation>表“{table}”中的某些文本含有字符 U+0000（NUL），服务器无法存储。未复制任何内容。请删除该字符，或继续在文件中工作。</translation>
    </message>
    <message>
      <source>There is no import {number}. `cner imports` lists them.</source>
      <translation>没有编号为 {number} 的导入。可用 `cner imports` 查看。</translation>
    </message>
    <message>
      <source>Import {number} is undone.</source>
      <translation>第 {number} 次导入已撤销。</translation>
    </message>
    <message>
      <source>Records removed from the project and its history: {n:,}.</source>
      <translation>已从项目及其历史记录中删除 {n:,} 份病历。</translation>
    </message>
    <message>
      <source>Backups still hold them. To remove a record for good, purge it instead.</source>
      <translation>备份中仍有这些病历。如需永久删除，请使用“彻底清除”。</translation>
    </message>
    <message>
      <source>That import has already been undone.</source>
      <translation>这次导入已经撤销。</translation>
    </message>
    <message>
      <source>Records of this import have been worked on since ({count}): {names}. To undo the import, that work must be discarded too (--discard-work).</source>
      <translation>导入之后，有 {count} 份相关病历又做过标注：{names}。要撤销导入，必须同时放弃这些工作（--discard-work）。</translation>
    </message>
    <message>
      <source>Removed from the project and its history ({n:,}): {names}.</source>
      <translation>已从项目及其历史中删除（{n:,}）：{names}。</translation>
    </message>
    <message>
      <source>The project has no record called {names}. Nothing was purged.</source>
      <translation>项目中没有名为 {names} 的病历。未清除任何内容。</translation>
    </message>
    <message>
      <source>Earlier exports, and copies or backups kept elsewhere, are unchanged.</source>
      <translation>此前导出的文件，以及存放在别处的副本或备份，均未改动。</translation>
    </message>
    <message>
      <source>The project keeps no model version {numbers}.</source>
      <translation>项目中没有保留模型版本 {numbers}。</translation>
    </message>
    <message>
      <source>Also removed from the project's backups ({n}).</source>
      <translation>已同时从项目的备份中删除（{n}）。</translation>
    </message>
    <message>
      <source>The model versions that had read this text were deleted: {numbers}.</source>
      <translation>读过这些文本的模型版本已删除：{numbers}。</translation>
    </message>
    <message>
      <source>These records have the same name or the same text, and were kept: {names}. Purge them too if they are the same patient's.</source>
      <translation>以下病历的名称或文本与之相同，已保留：{names}。如果属于同一位患者，请一并清除。</translation>
    </message>
    <message>
      <source>These backups could not be changed and may still hold the text. Delete them:
{paths}</source>
      <translation>以下备份无法修改，可能仍含有该文本。请将其删除：
{paths}</translation>
    </message>
    <message>
      <source>The packs of these annotators hold the text until you refresh them: {names}.</source>
      <translation>在您更新任务包之前，以下标注员的任务包中仍有该文本：{names}。</translation>
    </message>
    <message>
      <source>Removing the records from the backups</source>
      <translation>正在从备份中删除这些病历</translation>
    </message>
    <message>
      <source>Record {record}: {problem}</source>
      <translation>病历 {record}：{problem}</translation>
    </message>
    <message>
      <source>a row of {table} at {start}-{end} lies outside the text.</source>
      <translation>{table} 表中位于 {start}-{end} 的一行超出了文本范围。</translation>
    </message>
    <message>
      <source>the text at {start}-{end} has changed since it was imported.</source>
      <translation>{start}-{end} 处的文本在导入后被改动过。</translation>
    </message>
    <message>
      <source>its sentences overlap or leave out text at {offset}.</source>
      <translation>句子在 {offset} 处重叠或遗漏了文本。</translation>
    </message>
    <message>
      <source>the sentence at {start}-{end} disagrees with its confirmations.</source>
      <translation>{start}-{end} 处句子的状态与确认记录不符。</translation>
    </message>
    <message>
      <source>a row of {table} at {start}-{end} has fragments that are out of order or touch.</source>
      <translation>{table} 表中位于 {start}-{end} 的一行，片段顺序有误或彼此相接。</translation>
    </message>
    <message>
      <source>{folder} holds no usable backup. Name the backup file to restore.</source>
      <translation>{folder} 中没有可用的备份。请指定要恢复的备份文件。</translation>
    </message>
    <message>
      <source>{file} is the project itself. Choose one of its backups.</source>
      <translation>{file} 是项目本身。请选择它的某个备份。</translation>
    </message>
    <message>
      <source>{file} is not a backup of {project}: it comes from another project or a pack. Nothing was restored. To use it, open it or restore it under a new name.</source>
      <translation>{file} 不是 {project} 的备份：它来自另一个项目或任务包。未恢复任何内容。如需使用，请直接打开它，或以新名称恢复。</translation>
    </message>
    <message>
      <source>There is no backup at {file}. Check the name.</source>
      <translation>找不到备份 {file}。请检查文件名。</translation>
    </message>
    <message>
      <source>{file} is damaged or is no backup, so nothing was restored. Choose another backup.</source>
      <translation>{file} 已损坏或不是备份，未做任何恢复。请选择其他备份。</translation>
    </message>
    <message>
      <source>    {line}</source>
      <translation>　　{line}</translation>
    </message>
    <message>
      <source>Language: {language}</source>
      <translation>语言：{language}</translation>
    </message>
    <message>
      <source>Labels: {labels}</source>
      <translation>标签：{labels}</translation>
    </message>
    <message>
      <source>{layer}: trained on {day}, on {sentences:,} sentences with {entities:,} entities</source>
      <translation>{layer}：训练于 {day}，使用 {sentences:,} 个句子、{entities:,} 个实体</translation>
    </message>
    <message>
      <source>F1 {f1:.1f} (95% interval {low:.1f} to {high:.1f}), precision {precision:.1f}, recall {recall:.1f}, in {sentences:,} sentences</source>
      <translation>F1 {f1:.1f}（95% 区间 {low:.1f} 至 {high:.1f}），精确率 {precision:.1f}，召回率 {recall:.1f}，共 {sentences:,} 个句子</translation>
    </message>
    <message>
      <source>Terminology: {name}, {rows:,} rows</source>
      <translation>术语表：{name}，{rows:,} 行</translation>
    </message>
    <message>
      <source>Encoder: none is needed</source>
      <translation>编码器：不需要</translation>
    </message>
    <message>
      <source>Encoder: {name}, which is installed</source>
      <translation>编码器：{name}（已安装）</translation>
    </message>
    <message>
      <source>Sentences from an earlier model file: {n:,}</source>
      <translation>其中来自先前模型文件的句子：{n:,}</translation>
    </message>
    <message>
      <source>Too few sentences were held out to give a score.</source>
      <translation>留出的句子太少，无法给出得分。</translation>
    </message>
    <message>
      <source>Dev: {score}.</source>
      <translation>验证集：{score}。</translation>
    </message>
    <message>
      <source>Wrote {out}. It holds no record and no known identifier, but it does hold the words and terms that the models learned.</source>
      <translation>已写入 {out}。其中不含病历和已知的身份信息，但含有模型学到的字词和术语。</translation>
    </message>
    <message>
      <source>The name of a model file must end in {suffix}.</source>
      <translation>模型文件的名称必须以 {suffix} 结尾。</translation>
    </message>
    <message>
      <source>{out} is not an earlier model file, so it was left as it is. Choose another name.</source>
      <translation>{out} 不是先前导出的模型文件，因此未作改动。请换一个名称。</translation>
    </message>
    <message>
      <source>Identifiers in the guidelines were masked.</source>
      <translation>标注规范中的身份信息已遮盖。</translation>
    </message>
    <message>
      <source>Nothing was written, because the identifier “{value}” is in the labels, cues or groups. Take it out of them. If it identifies nobody, dismiss it under Project, Review identifiers.</source>
      <translation>没有写出任何文件，因为标签、提示词或分组中含有身份信息“{value}”。请将其删去。如果它不能识别任何人，请在“项目 → 核查身份信息”中将其排除。</translation>
    </message>
    <message>
      <source>Nothing was written, because model {number} learned from records that have since been removed. Retrain (`cner train`), and export again.</source>
      <translation>没有写出任何文件，因为模型 {number} 学习过的部分病历已被移除。请重新训练（`cner train`），然后再次导出。</translation>
    </message>
    <message>
      <source>Nothing was written, because identifiers were marked or found after model {number} had learned from their records. Retrain (`cner train`), and export again.</source>
      <translation>没有写出任何文件，因为模型 {number} 学习过的病历中，后来又标记或发现了身份信息。请重新训练（`cner train`），然后再次导出。</translation>
    </message>
    <message>
      <source>Nothing was written, because a model has learned the identifier “{value}”. Retrain (`cner train`), and export again. If it identifies nobody, dismiss it under Project, Review identifiers.</source>
      <translation>没有写出任何文件，因为模型学到了身份信息“{value}”。请重新训练（`cner train`），然后再次导出。如果它不能识别任何人，请在“项目 → 核查身份信息”中将其排除。</translation>
    </message>
    <message>
      <source>None of the model's labels ({names}) is matched with one of the project's, so it would suggest nothing. Match at least one, or use the model's own labels.</source>
      <translation>模型的标签（{names}）都没有对应到项目的标签，因此无法给出任何建议。请至少对应一个，或使用模型自带的标签。</translation>
    </message>
    <message>
      <source>The model's label {label} is left out.</source>
      <translation>不使用模型的标签 {label}。</translation>
    </message>
    <message>
      <source>The model's label {label} is suggested as {ours}.</source>
      <translation>模型的标签 {label} 将建议为 {ours}。</translation>
    </message>
    <message>
      <source>That version is no longer kept. Choose another, or retrain.</source>
      <translation>该版本已不再保留。请选择其他版本，或重新训练。</translation>
    </message>
    <message>
      <source>F1 {f1} (95% interval {low} to {high}; {size})</source>
      <translation>F1 {f1}（95% 置信区间 {low} 至 {high}；{size}）</translation>
    </message>
    <message>
      <source>{entities} entities in {sentences} sentences</source>
      <translation>{sentences} 个句子，{entities} 个实体</translation>
    </message>
    <message>
      <source>{count} annotations in {sentences} sentences</source>
      <translation>{sentences} 个句子中的 {count} 个标注</translation>
    </message>
    <message>
      <source>{size}; sentences left out because suggestions were shown: {count}</source>
      <translation>{size}；因显示过建议而未计入的句子：{count}</translation>
    </message>
    <message>
      <source>too little to tell ({size})</source>
      <translation>样本太少，无法判断（{size}）</translation>
    </message>
    <message>
      <source>{layer}: {outcome}</source>
      <translation>{layer}：{outcome}</translation>
    </message>
    <message>
      <source>Packing records</source>
      <translation>正在打包病历</translation>
    </message>
    <message>
      <source>{file} is de-identified, and this copy of the project lacks the key to its records ({names}). It was left as it is. Open the copy that wrote the pack.</source>
      <translation>{file} 已去标识，而项目的这个副本没有其中病历（{names}）的密钥。该文件未作改动。请打开写出这个任务包的那个副本。</translation>
    </message>
    <message>
      <source>Suggesting relations, attributes and codes</source>
      <translation>正在生成关系、属性和编码的建议</translation>
    </message>
    <message>
      <source>{file} from {name}. Sentences changed: {sentences}. New questions: {questions}.</source>
      <translation>{name} 的 {file}：{sentences} 个句子有变动，{questions} 条新提问。</translation>
    </message>
    <message>
      <source>{file} is a pack of another project, and uses labels that this one lacks: {labels}. Nothing was merged. Open the project that it was made from, or add labels with those ids.</source>
      <translation>{file} 是另一个项目的任务包，并且用到了本项目没有的标签：{labels}。未合并任何内容。请打开生成它的项目，或添加具有这些 ID 的标签。</translation>
    </message>
    <message>
      <source>This pack was written from another project. Its records were matched by name and text.</source>
      <translation>此任务包由另一个项目生成。其中的病历已按名称和文本对应。</translation>
    </message>
    <message>
      <source>Not merged: the work on records that the project does not have ({count}): {names}. It stays in the pack. Import those records again, then merge again.</source>
      <translation>未合并：项目中没有的病历（{count} 份）上的工作：{names}。这些工作仍保留在任务包中。请重新导入这些病历，然后再次合并。</translation>
    </message>
    <message>
      <source>Purged records, whose work was left out: {count}. Refresh the pack to remove them there too.</source>
      <translation>已彻底清除、其工作未被合并的病历：{count} 份。请更新任务包，以便从中一并移除。</translation>
    </message>
    <message>
      <source>Conflict in {record} at {start}-{end}. Every version was kept for adjudication.</source>
      <translation>{record} 的 {start}-{end} 处有冲突。各版本均已保留，等待裁定。</translation>
    </message>
    <message>
      <source>{pack} was copied over a pack that held work your lead has not received. That work has been saved as {file}. Give that file to your lead too, to be merged.</source>
      <translation>{pack} 覆盖了一个任务包，而其中有负责人尚未收到的工作。这些工作已另存为 {file}。请把该文件也交给负责人合并。</translation>
    </message>
    <message>
      <source>Carrying over the pack's work</source>
      <translation>正在转入任务包中的标注</translation>
    </message>
    <message>
      <source>There is no pack at {file}. Check the name.</source>
      <translation>{file} 处没有任务包。请检查名称。</translation>
    </message>
    <message>
      <source>{file} is a whole project, not a pack, and was left as it is. Choose another file.</source>
      <translation>{file} 是完整的项目，不是任务包，未作改动。请选择其他文件。</translation>
    </message>
    <message>
      <source>{file} is a pack of another project, and was left as it is. Open the project that it was made from.</source>
      <translation>{file} 是另一个项目的任务包，未作改动。请打开生成它的那个项目。</translation>
    </message>
    <message>
      <source>The project has no model yet, so the pack has no suggestions from one.</source>
      <translation>项目还没有模型，因此任务包中没有模型给出的建议。</translation>
    </message>
    <message>
      <source>Some sentences have no suggestions from the model. {cause}</source>
      <translation>部分句子没有模型给出的建议。{cause}</translation>
    </message>
    <message>
      <source>{file} is a folder. Name the pack's file, such as an.cner.</source>
      <translation>{file} 是文件夹。请给出任务包的文件名，如 an.cner。</translation>
    </message>
    <message>
      <source>{file} is the pack of {owner}, and was left as it is. Choose another file for {name}.</source>
      <translation>{file} 是 {owner} 的任务包，未作改动。请为 {name} 另选文件。</translation>
    </message>
    <message>
      <source>{file} was left as it is, because it holds work on records that the project does not have ({count}): {names}. Import those records again, and merge the pack. To go on without them, merge it, and write {name} a pack under another file name.</source>
      <translation>{file} 保持原样，因为其中有项目里没有的病历（{count} 份）上的工作：{names}。请重新导入这些病历，再合并该任务包。如果不再需要这些病历，请先合并它，再用另一个文件名为 {name} 生成任务包。</translation>
    </message>
    <message>
      <source>{file} is a pack of another project with the same records, and was left as it is. If its work belongs here, merge it first. Otherwise choose another file.</source>
      <translation>{file} 是另一个含有相同病历的项目的任务包，已保持原样。如果其中的工作属于本项目，请先合并它；否则请另选文件。</translation>
    </message>
    <message>
      <source>{name} is no longer in the project. Merge {file} first.</source>
      <translation>项目中已没有 {name}。请先合并 {file}。</translation>
    </message>
    <message>
      <source>{name} has no records to pack. Assign some first.</source>
      <translation>{name} 没有可打包的病历。请先分配。</translation>
    </message>
    <message>
      <source>{file} does not exist yet. Say whose pack it is to be.</source>
      <translation>{file} 尚不存在。请指明这是谁的任务包。</translation>
    </message>
    <message>
      <source>Refreshed {file} for {name}. Records: {records}.</source>
      <translation>已为 {name} 更新 {file}，共 {records} 份病历。</translation>
    </message>
    <message>
      <source>Wrote {file} for {name}. Records: {records}.</source>
      <translation>已为 {name} 生成 {file}，共 {records} 份病历。</translation>
    </message>
    <message>
      <source>Sentences with unmerged work, all kept: {count}.</source>
      <translation>{count} 个句子的标注尚未合并，均已保留。</translation>
    </message>
    <message>
      <source>Attribute values left out, because they were imported with other records and may identify them: {values}. If {name} needs one, write it in a label's guideline and refresh the pack.</source>
      <translation>以下属性值随其他病历导入，可能暴露其身份，因此未放入任务包：{values}。如果 {name} 需要其中某个值，请把它写进某个标签的标注规范，再更新任务包。</translation>
    </message>
    <message>
      <source>The details give each cause. Mend the files and run this again.</source>
      <translation>详情中列出了各项原因。请修正文件后重新运行。</translation>
    </message>
    <message>
      <source>{paths} has no entities to keep. Leave out --keep-entities to have them found.</source>
      <translation>{paths} 中没有可保留的实体。去掉 --keep-entities，即可由模型识别实体。</translation>
    </message>
    <message>
      <source>Records that a stopped run had labelled: {n:,}</source>
      <translation>上次中断前已标注的病历：{n:,}</translation>
    </message>
    <message>
      <source>Nothing was predicted for labels that the project does not have</source>
      <translation>项目中没有的标签未作任何预测</translation>
    </message>
    <message>
      <source>Give them the ids or the names of the project's labels.</source>
      <translation>请改用项目中标签的 ID 或名称。</translation>
    </message>
    <message>
      <source>{out} holds the files that are to be labelled. Choose a new place for the results.</source>
      <translation>{out} 中存放着待标注的文件。请为结果另选一个位置。</translation>
    </message>
    <message>
      <source>Labelling the notes</source>
      <translation>正在标注病历</translation>
    </message>
    <message>
      <source>Labelling the notes, about {minutes:,} min left</source>
      <translation>正在标注病历，还需约 {minutes:,} 分钟</translation>
    </message>
    <message>
      <source>Reading sentences</source>
      <translation>正在读取句子</translation>
    </message>
    <message>
      <source>Single sentences</source>
      <translation>逐句</translation>
    </message>
    <message>
      <source>Whole records</source>
      <translation>整份病历</translation>
    </message>
    <message>
      <source>Finish started records first</source>
      <translation>先完成已开始的病历</translation>
    </message>
    <message>
      <source>The dev share must be from 0 to {most}%.</source>
      <translation>验证集比例须在 0 到 {most}% 之间。</translation>
    </message>
    <message>
      <source>Its entities are confirmed, but its relations or codes are not</source>
      <translation>实体已确认，关系或编码尚未确认</translation>
    </message>
    <message>
      <source>It helps to complete its record</source>
      <translation>有助于完成所在的病历</translation>
    </message>
    <message>
      <source>You skipped it, and its record cannot be finished without it</source>
      <translation>您跳过了这一句，缺了它这份病历无法完成</translation>
    </message>
    <message>
      <source>The lead sent it back for another look</source>
      <translation>负责人退回复查</translation>
    </message>
    <message>
      <source>The lead has answered your question</source>
      <translation>负责人已回复你的提问</translation>
    </message>
    <message>
      <source>Assigned to you, to label in full on your own</source>
      <translation>已分配给你，请独立标完整份病历</translation>
    </message>
    <message>
      <source>Picked at random</source>
      <translation>随机选取</translation>
    </message>
    <message>
      <source>In the test set</source>
      <translation>属于测试集</translation>
    </message>
    <message>
      <source>Drawn at random, to score the model fairly</source>
      <translation>随机抽取，用于公正地评估模型</translation>
    </message>
    <message>
      <source>Adding up the work</source>
      <translation>正在汇总工作量</translation>
    </message>
    <message>
      <source>Counting the entities</source>
      <translation>正在统计实体</translation>
    </message>
    <message>
      <source>Counting the relations and codes</source>
      <translation>正在统计关系和编码</translation>
    </message>
    <message>
      <source>The last doubling of the training text moved dev F1 by {points} points.</source>
      <translation>训练文本最近一次翻倍，验证集 F1 变化了 {points} 个百分点。</translation>
    </message>
    <message>
      <source>Doubling it again takes {characters} characters, about {hours} hours at this pace.</source>
      <translation>再翻一倍需要标注 {characters} 字，按目前速度约 {hours} 小时。</translation>
    </message>
    <message>
      <source>More labelling has stopped paying</source>
      <translation>继续标注的收益已经很小</translation>
    </message>
    <message>
      <source>{trend} {cost} Work through the review list and the weakest labels instead.</source>
      <translation>{trend}{cost}建议转而处理复核清单和成绩最差的标签。</translation>
    </message>
    <message>
      <source>Doubling it again takes {characters} characters.</source>
      <translation>再翻一倍需要标注 {characters} 字。</translation>
    </message>
    <message>
      <source>Nothing new is waiting to be labelled</source>
      <translation>没有新的句子等待标注</translation>
    </message>
    <message>
      <source>Import more records to go on, or check the review list and export.</source>
      <translation>如需继续，请导入更多病历；否则可以查看复核清单，然后导出。</translation>
    </message>
    <message>
      <source>Too early to tell whether more labelling pays</source>
      <translation>现在还无法判断继续标注的收益</translation>
    </message>
    <message>
      <source>Keep labelling. Advice needs three models scored on the dev set, the last trained on twice as much text as the first.</source>
      <translation>请继续标注。至少需要三个在验证集上评估过的模型，且最新模型的训练文本达到最早模型的两倍，才能作出判断。</translation>
    </message>
    <message>
      <source>More labelling still pays</source>
      <translation>继续标注仍有收益</translation>
    </message>
    <message>
      <source>The dev set is too small to tell whether more labelling pays</source>
      <translation>验证集太小，无法判断继续标注的收益</translation>
    </message>
    <message>
      <source>{trend} But the score is uncertain by {margin} points either way. Keep labelling, or raise the dev share.</source>
      <translation>{trend}但成绩的误差达上下 {margin} 个百分点。请继续标注，或提高验证集比例。</translation>
    </message>
    <message>
      <source>Writing the workbook</source>
      <translation>正在写入工作簿</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Written</source>
      <translation>生成时间</translation>
    </message>
    <message>
      <source>In confirmed sentences</source>
      <translation>仅计已确认的句子</translation>
    </message>
    <message>
      <source>Suggestions decided</source>
      <translation>已处理的建议</translation>
    </message>
    <message>
      <source>Model version</source>
      <translation>模型版本</translation>
    </message>
    <message>
      <source>Why</source>
      <translation>依据</translation>
    </message>
    <message>
      <source>Unanswered questions</source>
      <translation>未答复的提问</translation>
    </message>
    <message>
      <source>Likely mistakes</source>
      <translation>疑似标注错误</translation>
    </message>
    <message>
      <source>Item</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>Remark</source>
      <translation>说明</translation>
    </message>
    <message>
      <source>Counting the sentences</source>
      <translation>正在统计句子</translation>
    </message>
    <message>
      <source>Person A</source>
      <translation>标注员甲</translation>
    </message>
    <message>
      <source>Person B</source>
      <translation>标注员乙</translation>
    </message>
    <message>
      <source>Kind of work</source>
      <translation>标注方式</translation>
    </message>
    <message>
      <source>Entities of A</source>
      <translation>甲的实体数</translation>
    </message>
    <message>
      <source>Entities of B</source>
      <translation>乙的实体数</translation>
    </message>
    <message>
      <source>All labels</source>
      <translation>全部标签</translation>
    </message>
    <message>
      <source>Training set</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>Dev set</source>
      <translation>验证集</translation>
    </message>
    <message>
      <source>Read and confirmed</source>
      <translation>逐句确认</translation>
    </message>
    <message>
      <source>Confirmed as repeats</source>
      <translation>重复句批量确认</translation>
    </message>
    <message>
      <source>Imported with labels</source>
      <translation>导入时已标注</translation>
    </message>
    <message>
      <source>Model-labelled examples</source>
      <translation>模型标注的示例</translation>
    </message>
    <message>
      <source>Waiting for the second person</source>
      <translation>等待另一位标注员</translation>
    </message>
    <message>
      <source>In dispute</source>
      <translation>有分歧</translation>
    </message>
    <message>
      <source>Still to do</source>
      <translation>待标注</translation>
    </message>
    <message>
      <source>Splits</source>
      <translation>数据集划分</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Data set</source>
      <translation>数据集</translation>
    </message>
    <message>
      <source>Characters</source>
      <translation>字数</translation>
    </message>
    <message>
      <source>Confirmed characters</source>
      <translation>已确认字数</translation>
    </message>
    <message>
      <source>Label id</source>
      <translation>标签 ID</translation>
    </message>
    <message>
      <source>Overlapping</source>
      <translation>有重叠</translation>
    </message>
    <message>
      <source>Distinct terms</source>
      <translation>不同词语数</translation>
    </message>
    <message>
      <source>Commonest terms</source>
      <translation>最常见的词语</translation>
    </message>
    <message>
      <source>(not set)</source>
      <translation>（未设置）</translation>
    </message>
    <message>
      <source>Confirmed in {count:,} sentences</source>
      <translation>已在 {count:,} 个句子中确认</translation>
    </message>
    <message>
      <source>Relation type</source>
      <translation>关系类型</translation>
    </message>
    <message>
      <source>From label</source>
      <translation>起点标签</translation>
    </message>
    <message>
      <source>To label</source>
      <translation>终点标签</translation>
    </message>
    <message>
      <source>Labelled</source>
      <translation>已标注</translation>
    </message>
    <message>
      <source>Predicted</source>
      <translation>模型给出</translation>
    </message>
    <message>
      <source>Exactly right</source>
      <translation>完全正确</translation>
    </message>
    <message>
      <source>Recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>95% interval from</source>
      <translation>95% 区间下限</translation>
    </message>
    <message>
      <source>95% interval to</source>
      <translation>95% 区间上限</translation>
    </message>
    <message>
      <source>All</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>too little to tell</source>
      <translation>样本太少，无法判断</translation>
    </message>
    <message>
      <source>Learning curve</source>
      <translation>学习曲线</translation>
    </message>
    <message>
      <source>Confusions</source>
      <translation>混淆</translation>
    </message>
    <message>
      <source>Model errors</source>
      <translation>模型的错误</translation>
    </message>
    <message>
      <source>too little to tell ({entities})</source>
      <translation>样本太少（{entities}）</translation>
    </message>
    <message>
      <source>In use</source>
      <translation>使用中</translation>
    </message>
    <message>
      <source>Set aside: clearly worse on the dev set</source>
      <translation>未启用：在验证集上明显更差</translation>
    </message>
    <message>
      <source>Kept</source>
      <translation>已保留</translation>
    </message>
    <message>
      <source>No longer kept</source>
      <translation>权重已删除</translation>
    </message>
    <message>
      <source>(no entity)</source>
      <translation>（无实体）</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Seconds</source>
      <translation>用时（秒）</translation>
    </message>
    <message>
      <source>Dev F1 (95% interval; entities)</source>
      <translation>验证集 F1（95% 区间；实体数）</translation>
    </message>
    <message>
      <source>Test F1 (95% interval; entities)</source>
      <translation>测试集 F1（95% 区间；实体数）</translation>
    </message>
    <message>
      <source>Outcome</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Entities scored</source>
      <translation>参评实体数</translation>
    </message>
    <message>
      <source>Labelled as</source>
      <translation>现有标注</translation>
    </message>
    <message>
      <source>The model said</source>
      <translation>模型的结果</translation>
    </message>
    <message>
      <source>Kind of error</source>
      <translation>错误类型</translation>
    </message>
    <message>
      <source>Start offset</source>
      <translation>起始位置</translation>
    </message>
    <message>
      <source>{name} asks: {question}</source>
      <translation>{name} 提问：{question}</translation>
    </message>
    <message>
      <source>Labels have changed since a model checked them on {when}.</source>
      <translation>模型于 {when} 核查后，标注又有改动。</translation>
    </message>
    <message>
      <source>Inconsistent; model disagrees</source>
      <translation>标法不一，模型有异议</translation>
    </message>
    <message>
      <source>Why it is listed</source>
      <translation>列入原因</translation>
    </message>
    <message>
      <source>Alternative</source>
      <translation>另一种标法</translation>
    </message>
    <message>
      <source>Evidence or question</source>
      <translation>依据或提问</translation>
    </message>
    <message>
      <source>The lead's answer</source>
      <translation>负责人的答复</translation>
    </message>
    <message>
      <source>End offset</source>
      <translation>结束位置</translation>
    </message>
    <message>
      <source>Copies</source>
      <translation>相同句数</translation>
    </message>
    <message>
      <source>{name} flagged this sentence.</source>
      <translation>{name} 对此句有疑问。</translation>
    </message>
    <message>
      <source>Too few sentences are confirmed for a model to check them.</source>
      <translation>已确认的句子太少，还不能用模型核查。</translation>
    </message>
    <message>
      <source>No model has checked the labels yet.</source>
      <translation>还没有用模型核查过标注。</translation>
    </message>
    <message>
      <source>A model checked the labels on {when}.</source>
      <translation>模型已于 {when} 核查过标注。</translation>
    </message>
    <message>
      <source>Inconsistent</source>
      <translation>标法不一</translation>
    </message>
    <message>
      <source>Model disagrees</source>
      <translation>模型有异议</translation>
    </message>
    <message>
      <source>Answered flag</source>
      <translation>提问已答复</translation>
    </message>
    <message>
      <source>Corrected</source>
      <translation>修改后采用</translation>
    </message>
    <message>
      <source>Rejected</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Repeats in bulk</source>
      <translation>批量确认</translation>
    </message>
    <message>
      <source>Characters a minute</source>
      <translation>每分钟字数</translation>
    </message>
    <message>
      <source>Throughput</source>
      <translation>工作量</translation>
    </message>
    <message>
      <source>By source</source>
      <translation>按来源</translation>
    </message>
    <message>
      <source>By model version</source>
      <translation>按模型版本</translation>
    </message>
    <message>
      <source>Day</source>
      <translation>日期</translation>
    </message>
    <message>
      <source>Grouping</source>
      <translation>分组方式</translation>
    </message>
    <message>
      <source>Decided</source>
      <translation>已处理</translation>
    </message>
    <message>
      <source>Share accepted unchanged</source>
      <translation>原样接受的比例</translation>
    </message>
    <message>
      <source>{out} cannot be a report. Name a file that ends in .xlsx.</source>
      <translation>{out} 不能用作报告。请指定一个以 .xlsx 结尾的文件。</translation>
    </message>
    <message>
      <source>Collecting the terms</source>
      <translation>正在收集词语</translation>
    </message>
    <message>
      <source>Comparing the labels</source>
      <translation>正在比对标注</translation>
    </message>
    <message>
      <source>The same sentence is labelled the other way in {count} of {total} places.</source>
      <translation>同一句子共出现 {total} 处，其中 {count} 处采用另一种标法。</translation>
    </message>
    <message>
      <source>“{term}” is labelled the other way in {count} of {total} places.</source>
      <translation>“{term}”共出现 {total} 次，其中 {count} 次采用另一种标法。</translation>
    </message>
    <message>
      <source>A model that never saw this sentence gives the alternative {percent}%. It can be wrong.</source>
      <translation>未见过此句的模型对另一种标法有 {percent}% 的把握，但模型也可能出错。</translation>
    </message>
    <message>
      <source>The sentence in “{record}” is no longer as it was listed, so nothing was changed. Open it and correct it there.</source>
      <translation>“{record}”中的这个句子已与清单所列不同，因此未作任何修改。请打开该句直接修改。</translation>
    </message>
    <message>
      <source>Finding identical sentences</source>
      <translation>正在查找相同的句子</translation>
    </message>
    <message>
      <source>absent or possible</source>
      <translation>否定或可能</translation>
    </message>
    <message>
      <source>empty, with a keyword in the notes</source>
      <translation>空白，病历中有关键词</translation>
    </message>
    <message>
      <source>empty, with no keyword in the notes</source>
      <translation>空白，病历中无关键词</translation>
    </message>
    <message>
      <source>{value:.1%} (95% CI {low:.1%} to {high:.1%})</source>
      <translation>{value:.1%}（95% CI：{low:.1%}～{high:.1%}）</translation>
    </message>
    <message>
      <source>Precision {precision}, sensitivity {sensitivity}</source>
      <translation>精确率 {precision}，灵敏度 {sensitivity}</translation>
    </message>
    <message>
      <source>a stratified random sample of {n:,} of the {patients:,} patients</source>
      <translation>从 {patients:,} 例患者中分层随机抽取的 {n:,} 例</translation>
    </message>
    <message>
      <source>To validate “{column}”, a reviewer who was not shown the extracted values read all the notes, with keywords highlighted, of {sample}. The reviewer found it present in {counts}. Precision (positive predictive value) was {precision}, and sensitivity, weighted by the sizes of the strata, was {sensitivity}.</source>
      <translation>为验证“{column}”的提取结果，对{sample}，由核查者在不显示提取值的情况下阅读其全部病历（关键词高亮显示）。各层核查结果为：{counts}。精确率（阳性预测值）为 {precision}，按各层人数加权的灵敏度为 {sensitivity}。</translation>
    </message>
    <message>
      <source>The intervals refer to this cohort. They come from the exact (hypergeometric) confidence distribution of each stratum, and for sensitivity these were melded.</source>
      <translation>置信区间针对本队列，由各层的精确（超几何）置信分布得到，其中灵敏度的区间采用融合法（melding）。</translation>
    </message>
    <message>
      <source>not estimable</source>
      <translation>无法估计</translation>
    </message>
    <message>
      <source>{value:.1%} (a full count, with no sampling error)</source>
      <translation>{value:.1%}（全部核查，无抽样误差）</translation>
    </message>
    <message>
      <source>{true:,} of {checked:,} drawn from the {size:,} whose value was “{stratum}”</source>
      <translation>取值为“{stratum}”的 {size:,} 例中核查 {checked:,} 例，阳性 {true:,} 例</translation>
    </message>
    <message>
      <source>The model's training data included notes of {n:,} of the reviewed patients, so its accuracy on new patients may be lower.</source>
      <translation>被核查的患者中有 {n:,} 例的病历属于模型的训练数据，因此模型对新患者的准确度可能更低。</translation>
    </message>
    <message>
      <source>Where people had labelled the notes, the table used their labels.</source>
      <translation>病历已有人工标注之处，表格采用人工标注。</translation>
    </message>
    <message>
      <source>The notes were no longer available for {n:,} more of the sampled patients.</source>
      <translation>另有 {n:,} 例被抽中的患者因病历已无法获得而未核查。</translation>
    </message>
    <message>
      <source>The reviewer changed {n:,} of the answers after seeing the result.</source>
      <translation>核查者在看到结果后修改了 {n:,} 个判断。</translation>
    </message>
    <message>
      <source>{text} {more}</source>
      <translation>{text}{more}</translation>
    </message>
    <message>
      <source>all {n:,} patients</source>
      <translation>全部 {n:,} 例患者</translation>
    </message>
    <message>
      <source>{one}; {other}</source>
      <translation>{one}；{other}</translation>
    </message>
    <message>
      <source>Some notes have changed since the table was made. Make it again.</source>
      <translation>生成表格之后，有些病历已改变。请重新生成表格。</translation>
    </message>
    <message>
      <source>Someone has deleted this check.</source>
      <translation>这次核查已被删除。</translation>
    </message>
    <message>
      <source>The group “{name}” needs a name and at least one term or code.</source>
      <translation>分组“{name}”需要名称和至少一个术语或编码。</translation>
    </message>
    <message>
      <source>Two groups are called “{name}”. Rename one.</source>
      <translation>有两个分组都叫“{name}”。请给其中一个改名。</translation>
    </message>
    <message>
      <source>{out} was not made in this window, or has been changed or moved since. Make it again.</source>
      <translation>{out} 不是在本窗口中生成的，或生成后已被修改或移动。请重新生成。</translation>
    </message>
    <message>
      <source>{out}. Patients: {patients:,}. Concepts: {concepts:,}.</source>
      <translation>{out}。患者：{patients:,}。概念：{concepts:,}。</translation>
    </message>
    <message>
      <source>{out} cannot be a table. Name a file that ends in .xlsx or .csv.</source>
      <translation>{out} 不能作为表格。请使用以 .xlsx 或 .csv 结尾的文件名。</translation>
    </message>
    <message>
      <source>Wrote the table to {out}. Patients: {patients:,}. Concepts: {concepts:,}.</source>
      <translation>表格已写入 {out}。患者：{patients:,}。概念：{concepts:,}。</translation>
    </message>
    <message>
      <source>Writing the table</source>
      <translation>正在写入表格</translation>
    </message>
    <message>
      <source>Records without a patient id have a row each</source>
      <translation>没有患者编号的病历各占一行</translation>
    </message>
    <message>
      <source>To join a patient's records, choose the column of patient ids.</source>
      <translation>要合并同一患者的病历，请选择患者编号列。</translation>
    </message>
    <message>
      <source>Assertions that are not understood count as possible</source>
      <translation>无法识别的断言按“可能”（possible）处理</translation>
    </message>
    <message>
      <source>Rename them as present, absent, possible, conditional or family.</source>
      <translation>请将其改名为 present、absent、possible、conditional 或 family。</translation>
    </message>
    <message>
      <source>No mention belongs to some groups</source>
      <translation>有些分组没有任何提及</translation>
    </message>
    <message>
      <source>Check the spelling of their terms and codes.</source>
      <translation>请检查其中术语和编码的写法。</translation>
    </message>
    <message>
      <source>The rarest concepts did not fit in a sheet</source>
      <translation>最少见的概念超出了工作表的列数上限</translation>
    </message>
    <message>
      <source>They are in the evidence. A .csv file holds every column.</source>
      <translation>它们仍在证据表中。.csv 文件可容纳所有列。</translation>
    </message>
    <message>
      <source>The table holds patient ids and sentences. It is as confidential as the notes.</source>
      <translation>表格含有患者编号和原文句子，应与病历同等保密。</translation>
    </message>
    <message>
      <source>A model file holds no records. Name the files of the notes after it.</source>
      <translation>模型文件不含病历。请在其后给出病历文件。</translation>
    </message>
    <message>
      <source>The project has no records. Import some, or name their files.</source>
      <translation>项目中没有病历。请先导入，或指定病历文件。</translation>
    </message>
    <message>
      <source>There is no model yet, so the table holds only what people have marked.</source>
      <translation>还没有模型，因此表格只包含已标注的内容。</translation>
    </message>
    <message>
      <source>Cells whose mentions conflict: {n:,}. Present wins over possible, and possible over absent. The column “conflicts” names them.</source>
      <translation>提及相互矛盾的单元格：{n:,}。“存在”优先于“可能”，“可能”优先于“不存在”。“conflicts”列中列出了这些概念。</translation>
    </message>
    <message>
      <source>An empty cell may stand for text that nobody has read. Train first.</source>
      <translation>空单元格可能对应无人读过的文本。请先训练模型。</translation>
    </message>
    <message>
      <source>A value with ? is proposed from nearby words.</source>
      <translation>带 ? 的属性值是根据附近的提示词建议的。</translation>
    </message>
    <message>
      <source>from nearby words</source>
      <translation>采纳提示词的建议</translation>
    </message>
    <message>
      <source>Cues</source>
      <translation>提示词</translation>
    </message>
    <message>
      <source>Suggested: coded so elsewhere</source>
      <translation>建议：别处如此编码</translation>
    </message>
    <message>
      <source>from the same words elsewhere</source>
      <translation>沿用别处相同词语的标注</translation>
    </message>
    <message>
      <source>seen</source>
      <translation>同词</translation>
    </message>
    <message>
      <source>Terms coded before</source>
      <translation>编码过的词</translation>
    </message>
    <message>
      <source>Suggested by its name in the terminology</source>
      <translation>建议：与术语表中的名称相符</translation>
    </message>
    <message>
      <source>from the terminology</source>
      <translation>来自术语表</translation>
    </message>
    <message>
      <source>Names in the terminology</source>
      <translation>术语表中的名称</translation>
    </message>
    <message>
      <source>Suggested by an imported file</source>
      <translation>来自导入文件的建议</translation>
    </message>
    <message>
      <source>from an imported suggestion</source>
      <translation>采纳导入的建议</translation>
    </message>
    <message>
      <source>file</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Imported files</source>
      <translation>导入的文件</translation>
    </message>
    <message>
      <source>Model's suggestion</source>
      <translation>模型建议</translation>
    </message>
    <message>
      <source>from the model's suggestion</source>
      <translation>采纳模型的建议</translation>
    </message>
    <message>
      <source>Suggested</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>from a suggestion</source>
      <translation>采纳建议</translation>
    </message>
    <message>
      <source>Suggested: an identical sentence</source>
      <translation>建议：相同的句子已这样确认</translation>
    </message>
    <message>
      <source>from an identical sentence</source>
      <translation>沿用相同句子的标注</translation>
    </message>
    <message>
      <source>same</source>
      <translation>同句</translation>
    </message>
    <message>
      <source>Identical sentences</source>
      <translation>相同的句子</translation>
    </message>
    <message>
      <source>Sent back to be checked again</source>
      <translation>退回复核</translation>
    </message>
    <message>
      <source>from the version that was sent back</source>
      <translation>沿用被退回的版本</translation>
    </message>
    <message>
      <source>check</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>Suggested: labelled so elsewhere</source>
      <translation>建议：别处已这样标注</translation>
    </message>
    <message>
      <source>Terms seen before</source>
      <translation>已标过的词语</translation>
    </message>
    <message>
      <source>Suggested by the dictionary</source>
      <translation>来自词典的建议</translation>
    </message>
    <message>
      <source>from the dictionary</source>
      <translation>采纳词典的建议</translation>
    </message>
    <message>
      <source>dict</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>The dictionary</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>Someone has changed this sentence since you opened it. Look at it again.</source>
      <translation>打开之后，有人改动了这个句子。请重新查看。</translation>
    </message>
    <message>
      <source>Assisted</source>
      <translation>有建议</translation>
    </message>
    <message>
      <source>Sentences left out because suggestions were shown: {count}.</source>
      <translation>因显示过建议而未计入的句子：{count}。</translation>
    </message>
    <message>
      <source>{left_out} Too little is left to tell. Assign more records to two people.</source>
      <translation>{left_out}其余样本太少，无法判断。请把更多病历分给两个人标注。</translation>
    </message>
    <message>
      <source>No such record is both unfinished and unassigned. Import more, or take some back.</source>
      <translation>没有既未完成又未分配的病历。请导入更多病历，或收回一些。</translation>
    </message>
    <message>
      <source>Choose at least one person.</source>
      <translation>请至少选择一人。</translation>
    </message>
    <message>
      <source>Double labelling needs two people. Choose another, or a share of 0.</source>
      <translation>双人标注需要两个人。请再选一人，或把比例设为 0。</translation>
    </message>
    <message>
      <source>No such record has been finished by one other person alone. Choose other people or records.</source>
      <translation>没有由另一人独自完成的病历。请改选人员或病历。</translation>
    </message>
    <message>
      <source>Records: {records}. Of these, for two people: {doubled}.</source>
      <translation>共 {records} 份病历，其中 {doubled} 份由两人标注。</translation>
    </message>
    <message>
      <source>Records for two people are labelled without suggestions.</source>
      <translation>双人标注的病历不显示建议。</translation>
    </message>
    <message>
      <source>Only a record that nobody has begun can go to two people.</source>
      <translation>只有尚无人开始标注的病历才能分给两个人。</translation>
    </message>
    <message>
      <source>Comparing versions</source>
      <translation>正在比较各人的版本</translation>
    </message>
    <message>
      <source>by hand</source>
      <translation>手动标注</translation>
    </message>
    <message>
      <source>from a file</source>
      <translation>从文件导入</translation>
    </message>
    <message>
      <source>Undo: {what}</source>
      <translation>撤销：{what}</translation>
    </message>
    <message>
      <source>Redo: {what}</source>
      <translation>重做：{what}</translation>
    </message>
    <message>
      <source>Marked “{words}” as {label}, {how}</source>
      <translation>将“{words}”标为{label}（{how}）</translation>
    </message>
    <message>
      <source>Adjudicated “{words}” as {label}</source>
      <translation>将“{words}”裁定为{label}</translation>
    </message>
    <message>
      <source>Took “{words}” as {label} from a colleague's version</source>
      <translation>沿用同事的版本，将“{words}”标为{label}</translation>
    </message>
    <message>
      <source>Wrote the note “{note}”</source>
      <translation>写下备注“{note}”</translation>
    </message>
    <message>
      <source>Changed the label from {old} to {new}</source>
      <translation>将标签由{old}改为{new}</translation>
    </message>
    <message>
      <source>Changed “{old}” to “{new}”</source>
      <translation>将“{old}”改为“{new}”</translation>
    </message>
    <message>
      <source>Confirmed the sentence</source>
      <translation>确认了句子</translation>
    </message>
    <message>
      <source>Removed the note</source>
      <translation>删除了备注</translation>
    </message>
    <message>
      <source>Reopened the sentence</source>
      <translation>取消了句子的确认</translation>
    </message>
    <message>
      <source>Deleted it</source>
      <translation>删除了实体</translation>
    </message>
    <message>
      <source>Set {attribute} to {value}</source>
      <translation>将{attribute}设为{value}</translation>
    </message>
    <message>
      <source>Set {attribute} to {value}, {how}</source>
      <translation>将{attribute}设为{value}（{how}）</translation>
    </message>
    <message>
      <source>Unset {attribute}</source>
      <translation>清除了{attribute}</translation>
    </message>
    <message>
      <source>Restored it</source>
      <translation>恢复了实体</translation>
    </message>
    <message>
      <source>Type a name of 1 to {most} characters.</source>
      <translation>请输入 1 至 {most} 个字符的姓名。</translation>
    </message>
    <message>
      <source>A project needs a lead. Make someone else a lead first.</source>
      <translation>项目必须有负责人。请先把另一人设为负责人。</translation>
    </message>
    <message>
      <source>{name} has work, assignments or a pack in this project, so the name stays. You can take back their unfinished records instead.</source>
      <translation>{name} 在本项目中已有标注、任务或任务包，因此不能移除。可以改为收回其未完成的病历。</translation>
    </message>
    <message>
      <source>“{name}” is in the project already. Type another name.</source>
      <translation>项目中已有“{name}”。请换一个姓名。</translation>
    </message>
    <message>
      <source>Replaced {name}. It now has {count:,} codes.</source>
      <translation>已替换 {name}，现有 {count:,} 个编码。</translation>
    </message>
    <message>
      <source>Added {name}, with {count:,} codes.</source>
      <translation>已添加 {name}，共 {count:,} 个编码。</translation>
    </message>
    <message>
      <source>Codes are from column “{codes}”, and names from “{names}”. The first is {code} {name}.</source>
      <translation>编码取自“{codes}”列，名称取自“{names}”列。第一条是 {code} {name}。</translation>
    </message>
    <message>
      <source>Add each as a terminology of its own, choosing its sheet (--sheet).</source>
      <translation>请选择相应的工作表（--sheet），分别添加为术语表。</translation>
    </message>
    <message>
      <source>Sheet: {name}</source>
      <translation>工作表：{name}</translation>
    </message>
    <message>
      <source>Further names for the same codes: {count:,}.</source>
      <translation>同一编码的其他名称：{count:,} 个。</translation>
    </message>
    <message>
      <source>Other sheets with codes were not read</source>
      <translation>其他含编码的工作表未读取</translation>
    </message>
    <message>
      <source>“{name}” cannot name a terminology, because the name goes before each code, as in ICD10:R51. Use up to 40 letters, digits, hyphens and dots, without spaces.</source>
      <translation>“{name}”不能用作术语表名称，因为名称会写在每个编码之前，如 ICD10:R51。请使用不超过 40 个文字、数字、连字符或句点，不要含空格。</translation>
    </message>
    <message>
      <source>Choose at least one label whose entities take these codes.</source>
      <translation>请至少选择一个使用这些编码的标签。</translation>
    </message>
    <message>
      <source>The project has no terminology “{name}”. `cner terminology list` shows their names.</source>
      <translation>项目中没有术语表“{name}”。可用 `cner terminology list` 查看名称。</translation>
    </message>
    <message>
      <source>The project has no label “{label}”. Its labels are: {labels}.</source>
      <translation>项目中没有标签“{label}”。现有标签：{labels}。</translation>
    </message>
    <message>
      <source>Reading confirmed work</source>
      <translation>正在读取已确认的标注</translation>
    </message>
    <message>
      <source>Retrain after 1 or more sentences, or give 0 to retrain only on request.</source>
      <translation>自动重新训练的间隔至少为 1 个句子；填 0 则只在手动要求时训练。</translation>
    </message>
    <message>
      <source>“{pair}” is not a setting. Write KEY=VALUE, like epochs=10.</source>
      <translation>“{pair}”不是有效的设置。请写成“名称=值”，例如 epochs=10。</translation>
    </message>
    <message>
      <source>{count} records cannot be frozen: {available} are outside the test set and in no imported split. Ask for fewer, or import more records.</source>
      <translation>无法冻结 {count} 份病历：不在测试集中、导入时也未指定划分的病历只有 {available} 份。请减少数量，或导入更多病历。</translation>
    </message>
    <message>
      <source>There is no project at {project}. Check the name, or create one with `cner init`.</source>
      <translation>{project} 处没有项目。请检查名称，或用 `cner init` 新建。</translation>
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
      <source>No connection to {project}: {cause}. Confirmed work is safe. Check the network, the address and the password, and repeat the last action.</source>
      <translation>无法连接 {project}：{cause}。已确认的工作不会丢失。请检查网络、地址和密码，再重复刚才的操作。</translation>
    </message>
    <message>
      <source>{project} is busy with someone else's long change. Nothing was changed. Try again in a moment.</source>
      <translation>{project} 正在处理其他人的耗时操作。未作任何更改，请稍后再试。</translation>
    </message>
    <message>
      <source>The server stopped the action on {project}: {cause}. Nothing was changed. Try again. If it keeps happening, ask the server's administrator to raise that time limit.</source>
      <translation>服务器中止了对 {project} 的操作：{cause}。未作任何更改。请重试。如果反复出现，请让服务器管理员放宽该时限。</translation>
    </message>
    <message>
      <source>{project} has no schema that this account can create tables in. Ask the server's administrator to create the schema that search_path names, and to grant you its use.</source>
      <translation>{project} 中没有可供此账户建表的模式（schema）。请让服务器管理员创建 search_path 指定的模式，并授予您使用权限。</translation>
    </message>
    <message>
      <source>The server refused to change {project}: {cause}. Nothing was changed. Ask its administrator.</source>
      <translation>服务器拒绝更改 {project}：{cause}。未作任何更改，请联系服务器管理员。</translation>
    </message>
    <message>
      <source>The text holds the invisible character U+0000 (NUL), which a server cannot store or search for. Nothing was changed. Remove it, or type the text instead of pasting it.</source>
      <translation>文本含有不可见字符 U+0000（NUL），服务器无法存储或搜索它。未作任何更改。请删除该字符，或改为手动输入而不要粘贴。</translation>
    </message>
    <message>
      <source>{project} cannot store some of these characters, because its database does not use UTF8. Nothing was changed. Move the project to a UTF8 database with `cner copy`.</source>
      <translation>{project} 的数据库未使用 UTF8，无法存储其中的某些字符。未作任何更改。请用 `cner copy` 把项目移到 UTF8 数据库。</translation>
    </message>
    <message>
      <source>The server of {project} does not offer encryption (TLS), so nothing was sent to it. Ask its administrator to turn on `ssl`. To send patient text unencrypted, add sslmode=disable to the address, after a ? or &amp;.</source>
      <translation>{project} 的服务器不提供加密（TLS），因此未向它发送任何内容。请让管理员开启 `ssl`。如确要以明文发送病历文本，请在地址的 ? 或 &amp; 之后加上 sslmode=disable。</translation>
    </message>
    <message>
      <source>{project} needs a password. Type it in the window. For commands, put it in PostgreSQL's password file or in PGPASSWORD, where other users cannot see it.</source>
      <translation>{project} 需要密码。请在窗口中输入。使用命令时，请把密码放在 PostgreSQL 的密码文件或 PGPASSWORD 中，以免被其他用户看到。</translation>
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
      <source>That server address cannot be read. Write it as postgresql://USER@HOST:PORT/DATABASE. If it holds a password, write %40 for an @ in it.</source>
      <translation>无法识别该服务器地址。请写成 postgresql://USER@HOST:PORT/DATABASE。如果其中含有密码，密码里的 @ 请写成 %40。</translation>
    </message>
    <message>
      <source>{project} has no model yet. Confirm or import some labelled sentences, and run `cner train`.</source>
      <translation>{project} 还没有模型。请先确认或导入一些已标注的句子，再运行 `cner train`。</translation>
    </message>
    <message>
      <source>{project} was saved by a newer version of CNER Annotator, and is unchanged. Update the program to open it.</source>
      <translation>{project} 由更新版本的 CNER Annotator 保存，未作改动。请升级程序后再打开。</translation>
    </message>
    <message>
      <source>A project on a server needs the PostgreSQL driver. In the program folder, run: pip install ".[postgres]"</source>
      <translation>打开服务器上的项目需要 PostgreSQL 驱动。请在程序文件夹中运行：pip install ".[postgres]"</translation>
    </message>
    <message>
      <source>The database {project} uses the encoding {encoding}, which cannot hold every character of a record. Ask the server's administrator for a database made with `createdb --encoding UTF8 --template template0`.</source>
      <translation>数据库 {project} 使用 {encoding} 编码，无法保存病历中的所有字符。请让服务器管理员用 `createdb --encoding UTF8 --template template0` 新建一个数据库。</translation>
    </message>
    <message>
      <source>The address {project} cannot be used: {cause}. Check what follows its question mark.</source>
      <translation>无法使用地址 {project}：{cause}。请检查问号之后的内容。</translation>
    </message>
    <message>
      <source>The terminology {name} is damaged. Add it again from its file.</source>
      <translation>术语表 {name} 已损坏。请从原文件重新添加。</translation>
    </message>
    <message>
      <source>There is no strategy “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的选句策略。请从以下选择：{known}。</translation>
    </message>
    <message>
      <source>The model is {percent}% sure of the whole sentence</source>
      <translation>模型对整句的把握为 {percent}%</translation>
    </message>
    <message>
      <source>The model is less sure of this sentence than of the later ones</source>
      <translation>与后面的句子相比，模型对这句更没把握</translation>
    </message>
    <message>
      <source>The model is unsure about “{words}”</source>
      <translation>模型对“{words}”没有把握</translation>
    </message>
    <message>
      <source>Nothing in it looks new</source>
      <translation>句中没有新的内容</translation>
    </message>
    <message>
      <source>Its wording is common in the records, and adds variety to the labelled text</source>
      <translation>用词在病历中常见，可让已标注的内容更多样</translation>
    </message>
    <message>
      <source>The model is fairly sure of it, and few uncertain sentences are left</source>
      <translation>模型对这句较有把握；没把握的句子已所剩不多</translation>
    </message>
    <message>
      <source>Its wording is unlike what is labelled so far</source>
      <translation>用词与已标注的句子不同</translation>
    </message>
    <message>
      <source>Learning attributes</source>
      <translation>正在学习属性</translation>
    </message>
    <message>
      <source>Recommended: attention-CNN-LSTM-CRF, improved</source>
      <translation>推荐：改进的注意力 CNN-LSTM-CRF</translation>
    </message>
    <message>
      <source>Attention-CNN-LSTM-CRF, as published</source>
      <translation>论文原版的注意力 CNN-LSTM-CRF</translation>
    </message>
    <message>
      <source>The published network without its CNN</source>
      <translation>论文原版网络，去掉 CNN</translation>
    </message>
    <message>
      <source>The published network without attention</source>
      <translation>论文原版网络，去掉注意力层</translation>
    </message>
    <message>
      <source>The published network without CNN and attention</source>
      <translation>论文原版网络，去掉 CNN 和注意力层</translation>
    </message>
    <message>
      <source>Word and character LSTMs, for Spanish and English</source>
      <translation>词级和字符级 LSTM，用于西班牙语和英语</translation>
    </message>
    <message>
      <source>A CRF on hand-made features; no network</source>
      <translation>基于特征模板的 CRF，不使用神经网络</translation>
    </message>
    <message>
      <source>The majority of three models; slowest</source>
      <translation>三个模型多数表决，速度最慢</translation>
    </message>
    <message>
      <source>The longest known term; instant</source>
      <translation>匹配最长的已知术语，即时可用</translation>
    </message>
    <message>
      <source>There is no model “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的模型。请从以下选项中选择：{known}。</translation>
    </message>
    <message>
      <source>There is no scheme “{name}”. Choose one of: {known}.</source>
      <translation>没有名为“{name}”的标记方案。请从以下选项中选择：{known}。</translation>
    </message>
    <message>
      <source>There is nothing to train on yet. Confirm some sentences first.</source>
      <translation>还没有可用于训练的内容。请先确认一些句子。</translation>
    </message>
    <message>
      <source>This version of CNER Annotator cannot load “{name}” models. Upgrade, or retrain.</source>
      <translation>当前版本的 CNER Annotator 不支持模型“{name}”。请升级软件或重新训练。</translation>
    </message>
    <message>
      <source>Learning codes</source>
      <translation>正在学习编码</translation>
    </message>
    <message>
      <source>Checking the starting model</source>
      <translation>正在检验初始模型</translation>
    </message>
    <message>
      <source>The model was trained with the encoder {name}, which is not installed on this PC. It works without it, but is less accurate. Install it with Project &gt; Pretrained encoder, or with `cner encoder install`.</source>
      <translation>模型训练时使用了编码器 {name}，但这台电脑没有安装。没有它模型仍可使用，只是准确度较低。请通过“项目 &gt; 预训练编码器”或 `cner encoder install` 安装。</translation>
    </message>
    <message>
      <source>The encoder {name} in {folder} cannot be loaded. Install it again, or remove it to work without it.</source>
      <translation>无法加载 {folder} 中的编码器 {name}。请重新安装；也可以移除它，不用编码器继续工作。</translation>
    </message>
    <message>
      <source>Reading the features</source>
      <translation>正在读取特征</translation>
    </message>
    <message>
      <source>{path} cannot be read: {cause}. Check its name and folder.</source>
      <translation>无法读取 {path}：{cause}。请检查文件名和文件夹。</translation>
    </message>
    <message>
      <source>{path} is not a model file, or is damaged. Copy or export it again.</source>
      <translation>{path} 不是模型文件，或已损坏。请重新复制或导出。</translation>
    </message>
    <message>
      <source>{path} was written by a newer version. Update CNER Annotator.</source>
      <translation>{path} 由更新的版本写入。请更新 CNER Annotator。</translation>
    </message>
    <message>
      <source>{path} is not a word2vec file. It must be UTF-8 and begin with a line that gives the number of words and their size; a binary file's name must end in .bin.</source>
      <translation>{path} 不是 word2vec 文件。文件须为 UTF-8 编码，首行写明词数和维数；二进制文件的名称须以 .bin 结尾。</translation>
    </message>
    <message>
      <source>The vectors in {path} cannot be read: {cause}. Check the setting “vectors”.</source>
      <translation>无法读取 {path} 中的词向量：{cause}。请检查参数“vectors”。</translation>
    </message>
    <message>
      <source>Pretraining embeddings</source>
      <translation>正在预训练词向量</translation>
    </message>
    <message>
      <source>Learning relations</source>
      <translation>正在学习关系</translation>
    </message>
    <message>
      <source>The setting {key} cannot be “{value}”. Choose one of: {choices}.</source>
      <translation>参数 {key} 不能为“{value}”。请从以下选项中选择：{choices}。</translation>
    </message>
    <message>
      <source>The setting {key} cannot be “{value}”. Give {kind} from {least} to {most}.</source>
      <translation>参数 {key} 不能为“{value}”。请输入 {least} 到 {most} 之间的{kind}。</translation>
    </message>
    <message>
      <source>This model has no setting “{key}”. Its settings are: {known}.</source>
      <translation>此模型没有参数“{key}”。可用的参数有：{known}。</translation>
    </message>
    <message>
      <source>a whole number</source>
      <translation>整数</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>A newer CNER Annotator trained this model. Upgrade, or retrain.</source>
      <translation>此模型由更新版本的 CNER Annotator 训练。请升级软件或重新训练。</translation>
    </message>
    <message>
      <source>Training the feature CRF</source>
      <translation>正在训练特征 CRF</translation>
    </message>
    <message>
      <source>Learning to join fragments</source>
      <translation>正在学习连接片段</translation>
    </message>
    <message>
      <source>Collecting terms</source>
      <translation>正在收集术语</translation>
    </message>
    <message>
      <source>Pretraining the language model</source>
      <translation>正在预训练语言模型</translation>
    </message>
    <message>
      <source>PyTorch finds no CUDA device that it can use. Set device to auto or cpu.</source>
      <translation>PyTorch 找不到可用的 CUDA 设备。请把 device 设为 auto 或 cpu。</translation>
    </message>
    <message>
      <source>Training the network</source>
      <translation>正在训练神经网络</translation>
    </message>
    <message>
      <source>Reading the sentences</source>
      <translation>正在读取句子</translation>
    </message>
  </context>
</TS>
