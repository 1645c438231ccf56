"""Remake the pictures of docs/identifiers.md, from invented records.

python -m tools.identifier_pictures [FOLDER] [light|dark]
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.gui.common import preferences
from app.gui.identifiers.review_window import open_review
from app.gui.import_export.export_dialog import ExportDialog
from app.gui.main_window.command_table import add_all_commands
from app.gui.main_window.window import MainWindow
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.project import Project, create_project
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.labels.presets import DEFAULT_PRESET, load_preset
from tools.pictures import IMAGES
from tools.window_driver import WindowDriver, keep_preferences_in, wait_until

_TABLE = """病历号,住院号,姓名,病历内容
入院记录-1,ZY240311,林望舒,"患者林望舒，女，67岁，因“反复胸闷3年，加重2天”于2024年3月11日入院。家住浙江省杭州市西湖区桂花巷18号，联系电话13900001234。
2年前曾在青溪县人民医院诊断为帕金森病，规律服药。血压120/80mmHg，双侧巴氏征阴性。
病史由其子周启明陈述。住院医师：许知远"
病程记录-1,ZY240311,林望舒,2024年3月13日，许知远医师查房。林望舒诉胸闷较前好转，无咳嗽、咳痰。已告知其子周启明病情。
出院小结-1,ZY240311,林望舒,林望舒于2024年3月20日出院，2周后回青溪县人民医院复诊。
入院记录-2,ZY240402,高守拙,患者高守拙，男，93岁，12床，住院号ZY240402。因发热、咳嗽3天于2024年4月2日入院。住院医师：许知远
病程记录-2,ZY240402,高守拙,高守拙今日体温37.2℃，双肺呼吸音粗。痰培养已送检，标本号B2404031187。
"""


def take_screenshots(project: Project, folder: Path, suffix: str) -> None:
    window = MainWindow(AnnotationSession(project), add_all_commands, with_worker=False)
    driver = WindowDriver(window)
    review = open_review(window)
    assert review
    review.resize(1280, 660)
    wait_until(lambda: QApplication.activeWindow() is review)
    driver.press("Down", "Return", "Up")
    review.grab().save(str(folder / f"identifiers-values-{suffix}.png"))
    driver.press("R", "Return", "Return")
    review.accept()
    dialog = ExportDialog(window)
    dialog.out.setText(r"D:\corpus\to-share")
    dialog.deidentify.wanted.click()
    dialog.show()
    QApplication.processEvents()
    dialog.grab().save(str(folder / f"identifiers-export-{suffix}.png"))
    dialog.close()
    window.close()


def main(folder: str = str(IMAGES), theme: str = "light") -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication([]).setOrganizationName("pictures")
    with tempfile.TemporaryDirectory() as scratch:
        keep_preferences_in(Path(scratch))
        (table := Path(scratch, "records.csv")).write_text(_TABLE, "utf-8")
        for language, suffix in (("en", "en"), ("zh_CN", "zh")):
            preferences.THEME.set(theme)
            preferences.LANGUAGE.set(language)
            preferences.apply_preferences()
            labels = load_preset(DEFAULT_PRESET)
            with create_project(Path(scratch, f"{suffix}.cner"), labels) as project:
                import_files(project, ImportRequest([table]))
                take_screenshots(project, Path(folder), suffix)


if __name__ == "__main__":
    main(*sys.argv[1:])
