<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Counting the entities</source>
      <translation>正在统计实体</translation>
    </message>
    <message>
      <source>Counting the sentences</source>
      <translation>正在统计句子</translation>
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
      <source>The last doubling of the training text moved dev F1 by {points} points.</source>
      <translation>训练文本最近一次翻倍，验证集 F1 变化了 {points} 个百分点。</translation>
    </message>
    <message>
      <source>The next takes {characters} characters, about {hours} hours at this pace.</source>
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
      <source>The next takes {characters} characters.</source>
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
      <source>{first} {second}</source>
      <translation>{first}{second}</translation>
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
      <source>Adding up the work</source>
      <translation>正在汇总工作量</translation>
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
      <source>Records</source>
      <translation>病历</translation>
    </message>
    <message>
      <source>Finished records</source>
      <translation>已完成病历</translation>
    </message>
    <message>
      <source>Sentences</source>
      <translation>句子</translation>
    </message>
    <message>
      <source>Confirmed sentences</source>
      <translation>已确认句子</translation>
    </message>
    <message>
      <source>Entities</source>
      <translation>实体</translation>
    </message>
    <message>
      <source>In confirmed sentences</source>
      <translation>仅计已确认的句子</translation>
    </message>
    <message>
      <source>Discontiguous</source>
      <translation>非连续</translation>
    </message>
    <message>
      <source>Active minutes</source>
      <translation>有效工时（分钟）</translation>
    </message>
    <message>
      <source>Suggestions decided</source>
      <translation>已处理的建议</translation>
    </message>
    <message>
      <source>Accepted unchanged</source>
      <translation>原样接受</translation>
    </message>
    <message>
      <source>Model version</source>
      <translation>模型版本</translation>
    </message>
    <message>
      <source>Advice</source>
      <translation>是否继续标注</translation>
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
      <source>No model yet</source>
      <translation>尚无模型</translation>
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
      <source>Contiguous</source>
      <translation>连续</translation>
    </message>
    <message>
      <source>A model that never saw this sentence gives the alternative {percent}%. It can be wrong.</source>
      <translation>未见过此句的模型对另一种标法有 {percent}% 的把握，但模型也可能出错。</translation>
    </message>
    <message>
      <source>Reading the labels</source>
      <translation>正在读取标注</translation>
    </message>
    <message>
      <source>{out} cannot be a report. Name a file that ends in .xlsx.</source>
      <translation>{out} 不能用作报告。请指定一个以 .xlsx 结尾的文件。</translation>
    </message>
    <message>
      <source>{out} already exists. Choose another name, or replace it with --overwrite.</source>
      <translation>{out} 已存在。请换一个名称，或用 --overwrite 覆盖。</translation>
    </message>
    <message>
      <source>{out} cannot be written: {reason}. Check the free space and your permissions, and close the file in other programs.</source>
      <translation>无法写入 {out}：{reason}。请检查剩余空间和权限，并在其他程序中关闭该文件。</translation>
    </message>
  </context>
</TS>
