<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>Waiting for another job to finish</source>
      <translation>正在等待另一项任务结束</translation>
    </message>
    <message>
      <source>Cancelled. The current model keeps serving.</source>
      <translation>已取消。继续使用当前模型。</translation>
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
      <source>Model {damaged} is damaged, so model {number} serves in its place. Retrain to make a new one.</source>
      <translation>模型 {damaged} 已损坏，已改用模型 {number}。请重新训练以生成新模型。</translation>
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
      <source>Model {number} is ready, trained on {sentences} sentences. Dev: {score}.</source>
      <translation>模型 {number} 已就绪，共用 {sentences} 个句子训练。验证集：{score}。</translation>
    </message>
    <message>
      <source>{ready} Left out until they are adjudicated: {count} disputed sentences.</source>
      <translation>{ready}另有 {count} 个有分歧的句子，裁定前不用于训练。</translation>
    </message>
    <message>
      <source>Model {number} is clearly worse on the same dev sentences (F1 {new} against {old}), so model {current} keeps serving. The lead can still choose it from the training history.</source>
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
      <source>Checking the labels, part {part} of {parts}</source>
      <translation>正在核查标注，第 {part} 部分，共 {parts} 部分</translation>
    </message>
    <message>
      <source>{project} has no model yet. Confirm or import some labelled sentences, and run `cner train`.</source>
      <translation>{project} 还没有模型。请先确认或导入一些已标注的句子，再运行 `cner train`。</translation>
    </message>
    <message>
      <source>The worker met an unexpected error ({kind}), and the current model keeps serving. Details, without record text, are in {log}.</source>
      <translation>后台进程遇到意外错误（{kind}），继续使用当前模型。详情（不含病历文本）见 {log}。</translation>
    </message>
    <message>
      <source>The model ran out of memory, and the current one keeps serving. Close other programs and retrain, or choose the smaller model “crf”.</source>
      <translation>内存不足，继续使用当前模型。请关闭其他程序后重新训练，或改用较小的“crf”模型。</translation>
    </message>
    <message>
      <source>Starting</source>
      <translation>正在启动</translation>
    </message>
  </context>
</TS>
