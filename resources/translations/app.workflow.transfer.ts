<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cner</name>
    <message>
      <source>{path} has no labelled text to score against.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No record of {gold} has its name or text in {predicted}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{what} ({count}): {names}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gold records without a prediction, counted as missed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Predicted records without gold, not scored</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gold records scored only where confirmed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Problems skipped</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The record {name} has different texts in the two corpora, so its offsets cannot be compared.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No record has confirmed work yet. Confirm some, or export all records (--all).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{out} is the project itself. Choose another name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sentences in open dispute, whose labels were left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No record fits that choice, so nothing was exported.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The project has no records yet. Import some first.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose labels wait for the second annotator</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writing files</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records that are partly model-labelled examples</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records with unconfirmed text, where names may remain unmasked</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records whose masked words remain in the name or in unlabelled text</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>There is no label “{name}”. Choose from: {names}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saving</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records where the project's version of an entity was kept</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records that gained entities in sentences already confirmed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The record {name} holds a NUL character, which PostgreSQL cannot store. Remove it from the file. Nothing was imported.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Suggestions hold no links; left out of</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records renamed, because another text has their name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Terms left out, being over {limit} characters</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Known records that changed their split</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Known records that keep their split</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Terms that keep the label they had</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>That import has already been undone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Work was done since on records of this import ({count}): {names}. Undoing the import removes that work too, so it needs your word (--discard-work).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The project has no record called {names}. Nothing was purged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Give three shares for train, dev and test, such as 80,10,10.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New records: {records:,}. New entities: {entities:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Wrote {records:,} records and {entities:,} entities to {out}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New terms in the dictionary: {terms:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New records: {records:,}. New suggestions: {suggestions:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records removed from the project and its history: {n:,}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Earlier exports, and copies or backups kept elsewhere, are unchanged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model-labelled entities, taken as suggestions: {n:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relations, events and other links: {n:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Records already in the project: {known:,}, of which {attached:,} gained labels</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>New labels: {names}</source>
      <translation type="unfinished" />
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
      <source>Records by split: {splits}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These backups may still hold them; delete those that must not:
{paths}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The models trained at these times may still hold their characters and terms: {times}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The packs of these annotators may still hold them: {names}.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
