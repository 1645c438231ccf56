"""Invent identifiers to plant. The lists here are written apart from those of the finder."""

from datetime import date as Date
from datetime import timedelta
from random import Random

COMMON_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡"
OTHER_SURNAMES = "余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝"  # noqa: E501
DOUBLE_SURNAMES = ["欧阳", "司马", "上官", "诸葛", "皇甫", "令狐", "慕容", "夏侯"]
GIVEN = "秀英桂兰玉珍淑凤芳华建国志强伟军勇明德文永福贵荣春红梅丽娟敏静艳燕霞萍玲海涛波斌辉刚平杰峰磊鹏飞超俊浩宇轩涵梓欣怡雨诗思佳子晨博睿嘉琪瑶婷雪慧颖小晓大金宝根生来发财喜山长青忠义仁东新立学光庆有水土招娣翠莲香菊美爱云月昶燊翀珺芮沐堃铮骁一天乐安康健"  # noqa: E501
TRANSCRIBED = [
    "阿依古丽·买买提",
    "艾力·吐尔逊",
    "扎西顿珠",
    "次仁卓玛",
    "巴特尔",
    "其其格",
    "热依汗·阿不都",
]
PLACES = [
    ("浙江省", "宁波市", "鄞州区"), ("四川省", "绵阳市", "三台县"), ("", "上海市", "浦东新区"),
    ("广东省", "佛山市", "顺德区"), ("河南省", "周口市", "太康县"), ("", "北京市", "朝阳区"),
    ("黑龙江省", "绥化市", "海伦市"), ("广西壮族自治区", "桂林市", "全州县"),
    ("内蒙古", "赤峰市", "敖汉旗"), ("湖南省", "常德市", "武陵区"), ("甘肃省", "天水市", "秦州区"),
    ("江苏省", "南通市", "如东县"), ("云南省", "曲靖市", "会泽县"), ("山东省", "临沂市", "沂水县"),
]  # fmt: skip
WORDS = "解放 建设 和平 中山 长虹 迎宾 文化 青年 东风 杏花 柳林 石桥 白沙 大王 龙泉 望江 锦绣 阳光 翠湖 金桥 仁和 永安 康宁 上河 三里".split()  # noqa: E501, SIM905
NUMERALS = "〇一二三四五六七八九"


def digits(random: Random, count: int) -> str:
    return "".join(random.choices("0123456789", k=count))


def full_width(text: str) -> str:
    return "".join(chr(ord(one) + 0xFEE0) if "!" <= one <= "~" else one for one in text)


def numeral(number: int) -> str:
    tens, ones = divmod(number, 10)
    return (NUMERALS[tens] * (tens > 1) + "十") * (tens > 0) + NUMERALS[ones] * (ones > 0)


def han_name(random: Random) -> tuple[str, str]:
    surnames = random.choices([COMMON_SURNAMES, OTHER_SURNAMES, DOUBLE_SURNAMES], [66, 31, 3])[0]
    return random.choice(surnames), "".join(random.sample(GIVEN, random.choice([1, 2, 2, 2])))


def name(random: Random) -> str:
    return random.choice(TRANSCRIBED) if random.random() < 0.02 else "".join(han_name(random))


def titled(random: Random) -> tuple[str, str]:
    """Return a surname, and the title after it, which is no identifier."""
    return han_name(random)[0], random.choice(["主任", "医生", "教授", "大夫", "护士长"])


def citizen(random: Random) -> str:
    born = Date(1930, 1, 1) + timedelta(random.randrange(30_000))
    body = f"{random.choice(['330212', '510722', '110105'])}{born:%Y%m%d}{digits(random, 3)}"
    whole = body + "10X98765432"[sum(int(d) * 2 ** (17 - at) for at, d in enumerate(body)) % 11]
    spaced, old = f"{whole[:6]} {whole[6:14]} {whole[14:]}", body[:6] + body[8:]
    return random.choice([whole] * 6 + [spaced, old, full_width(whole), body + "0"])


def phone(random: Random) -> str:
    a, b, c = f"1{random.choice('35789')}{digits(random, 1)}", digits(random, 4), digits(random, 4)
    line = f"{random.randrange(2, 9)}{digits(random, 7)}"
    return random.choice(
        [a + b + c] * 5
        + [f"{a} {b} {c}", f"{a}-{b}-{c}", f"+86 {a}{b}{c}", full_width(a + b + c), line]
        + [f"0574-{line}", f"(010){line}", f"021-{line}转{digits(random, 3)}", f"{a}{b}\n{c}"]
    )


def record(random: Random) -> str:
    prefix = random.choice(["", "", "", "ZY", "MZ", "00", "A", "2019-"])
    return prefix + digits(random, random.randrange(5, 11))


def specimen(random: Random) -> str:
    prefix = random.choice(["P2018-", "B19-", "CT", "S", "2020-", "BL", "H17/"])
    return prefix + digits(random, random.randrange(4, 8))


def card(random: Random) -> str:
    return random.choice(["", "D", "YB"]) + digits(random, random.choice([8, 9, 12, 16]))


def bed(random: Random) -> str:
    return random.choice(["", "", "", "+", "0", "A", "5-"]) + str(random.randrange(1, 60))


def postcode(random: Random) -> str:
    return digits(random, 4) + "00"


def email(random: Random) -> str:
    user = random.choice(["wang.li", "zhangwei_", "", "chen-"]) + digits(random, 6)
    return f"{user}@{random.choice(['example.com', 'mail.example.org', 'example.net'])}"


def age(random: Random) -> str:
    years = random.randrange(90, 100)
    return random.choice([f"{years}岁"] * 4 + [f"{years}周岁", f"{numeral(years)}岁", "102岁"])


def date(random: Random) -> str:
    day = Date(1995, 1, 1) + timedelta(random.randrange(11_000))
    y, m, d = day.year, day.month, day.day
    spelt = f"{''.join(NUMERALS[int(one)] for one in str(y))}年{numeral(m)}月{numeral(d)}日"
    return random.choice(
        [f"{y}年{m}月{d}日", f"{day}", f"{y}年{m:02}月{d:02}日"] * 2
        + [f"{y}.{m}.{d}", f"{y}/{m}/{d}", f"{day:%Y%m%d}", spelt, f"{y}年{m}月"]
        + [f"{y} 年 {m} 月 {d} 日", full_width(f"{day}"), f"{day:%y}年{m}月{d}号"]
    )


def short_date(random: Random) -> str:
    m, d = random.randrange(1, 13), random.randrange(1, 29)
    return random.choice(
        [f"{m}月{d}日"] * 4
        + [f"{m}月{d}号", f"{numeral(m)}月{numeral(d)}日", f"{m:02}-{d:02}", f"{m}.{d}", f"{m}/{d}"]
    )


def place(random: Random) -> str:
    province, city, county = random.choice(PLACES)
    return random.choice(
        [province + city, province.rstrip("省") + city[:-1], city + county, county]
    )


def address(random: Random) -> str:
    province, city, county = random.choice(PLACES)
    one, two = random.sample(WORDS, 2)
    a, b, c = random.randrange(1, 400), random.randrange(1, 20), random.randrange(101, 1800)
    local = random.choice(
        [
            f"{one}路{a}号",
            f"{one}大道{a}号{two}花园{b}栋{c}室",
            f"{one}镇{two}村{numeral(b)}组",
            f"{one}乡{two}屯",
            f"{one}小区{b}号楼2单元{c}",
            f"{one}街道{two}社区{a}号",
            f"{one}南路{a}弄{b}号{c}室",
            f"{one}家园{b}-3-{c}",
            f"{one}胡同甲{b}号",
        ]
    )
    return random.choice([province + city + county, city + county, county, ""]) + local


def hospital(random: Random) -> str:
    province, city, county = random.choice(PLACES)
    word, rank = random.choice(WORDS), numeral(random.randrange(1, 7))
    return random.choice(
        [
            f"{city}第{rank}人民医院",
            f"{province or city}肿瘤医院",
            f"{county}中医院",
            f"{city[:-1]}医科大学附属第{rank}医院",
            f"{word}镇卫生院",
            f"{county}{word}社区卫生服务中心",
            f"{city}妇幼保健院",
            f"{word}医院",
            f"{city[:-1]}{rank}院",
            f"解放军第9{digits(random, 2)}医院",
            f"{word}诊所",
        ]
    )


def employer(random: Random) -> str:
    kind = random.choice(["机械有限公司", "纺织厂", "中学", "煤矿", "建筑集团", "小学"])
    return random.choice(PLACES)[1] + random.choice(WORDS) + kind
