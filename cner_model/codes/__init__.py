"""Give entities the codes of a terminology, such as ICD-10."""
