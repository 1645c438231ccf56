"""The Study menu: labelling new notes, the table of patients, and checking its columns."""
