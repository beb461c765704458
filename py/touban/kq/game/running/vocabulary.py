"""The plain words in which orders are written: English, Traditional and Simplified, a bar apart."""

from touban.kq.steps import Compass, Proviso, Verb

VERB_WORDS = {
    Verb.MOVE: "go|move|walk|head|return|前往|移動|移动|走|去|前進|前进|回",
    Verb.SEARCH: "search|explore|探索|搜索|搜尋|搜寻|搜查|調查|调查|翻找|搜",
    Verb.HIDE: "hide|隱藏|隐藏|躲藏|躲起來|躲起来|藏起來|藏起来|躲",
    Verb.FOLLOW: "follow|follow my teammate|跟隨|跟随|跟著|跟着|跟隨隊友|跟随队友",
    Verb.CARRY: "carry|背起|背著|背着|背",
    Verb.BLOCKADE: "block|blockade|封鎖|封锁|堵住",
    Verb.LIFT_BLOCKADE: "解除封鎖|解除封锁",
    Verb.SET_TRAP: "set trap|lay a trap|設置陷阱|设置陷阱|設陷阱|设陷阱|布置陷阱|佈置陷阱",
    Verb.TALK: "talk|negotiate|交涉|談判|谈判",
    Verb.ATTACK: "attack|fight|攻擊|攻击|開戰|开战|打",
    Verb.AMBUSH: "偷襲|偷袭",
    Verb.ASSIST: "援護|援护",
    Verb.BETRAY: "背叛",
    Verb.ROB: "搶劫|抢劫|搶|抢",
    Verb.FLEE: "flee|run away|escape|逃跑|逃走|逃",
    Verb.PURSUE: "chase|追擊|追击",
    Verb.USE_ITEM: "eat|drink|吃|吃掉|喝|喝掉|服用",
    Verb.EQUIP: "wear|wield|put on|裝備|装备|穿上|戴上|換上|换上",
    Verb.UNEQUIP: "unequip|take off|卸下|脫下|脱下|收起",
    Verb.RELOAD: "裝填|装填|上彈|上弹|換彈|换弹",
    Verb.PICK_UP: "撿起|捡起|撿|捡|拾取|拿走|拿起",
    Verb.RECOVER: "recover|回收",
    Verb.LOOT_BODY: "loot|搜刮",
    Verb.GIVE: "給|给|交給|交给|送給|送给",
    Verb.DROP: "drop|discard|丟棄|丢弃|丟掉|丢掉|扔掉|丟下|丢下",
    Verb.STASH: "stash|藏匿",
    Verb.POISON: "poison|下毒",
    Verb.TEAM_UP: "組隊|组队",
    Verb.LEAVE_TEAM: "離隊|离队|脫隊|脱队",
    Verb.SHARE_MAP: "share map|share my map|分享地圖|分享地图|交換地圖|交换地图",
}
# With a skill it uses that, with an item alone it consumes that, and in an attack it is "with".
USE_WORDS = "use|cast|activate|使用|發動|发动|施放|用"
# With no verb, these move.
TOWARDS_WORDS = "to|towards|toward|into|往|向|朝|到"
COMPASS_WORDS = {
    Compass.NORTH: "北|北方|北邊|北边",
    Compass.NORTH_EAST: "northeast|north east|東北|东北",
    Compass.EAST: "東|东|東方|东方|東邊|东边",
    Compass.SOUTH_EAST: "southeast|south east|東南|东南",
    Compass.SOUTH: "南|南方|南邊|南边",
    Compass.SOUTH_WEST: "southwest|south west|西南",
    Compass.WEST: "西|西方|西邊|西边",
    Compass.NORTH_WEST: "northwest|north west|西北",
}
PROVISO_WORDS = {
    Proviso.MET: (
        "if i meet someone|if i see anyone|if i see someone|if anyone is there|if someone is there"
        "|如果遇到人|如果遇到任何人|如果有人|如果遇見人|如果遇见人|若遇到人|要是遇到人|遇到人|有人的話"
        "|有人的话"
    ),
    Proviso.ALONE: "if nobody is there|if no one is there|如果沒有人|如果没有人|如果沒人|如果没人",
    Proviso.HURT: "if badly hurt|如果重傷|如果重伤",
}
# The one who acts. After the verb, these would mean that somebody else does.
SELF_WORDS = "i|i will|i'll|我|我要|我想"
# A player who is named before the verb is its object only after one of these.
WITH_WORDS = "with|on|at|對|对|和|跟|與|与"
# They add nothing to a step.
FILLER_WORDS = (
    "will|the|a|an|my|first|finally|please|in|here|it|them|area|room|myself|我的|要|先|最後|最后"
    "|就|把|在|一下|這裡|这里|此地|原地|區域|区域|房間|房间|裡|里|一格|進行|进行|自己|的話|的话|行動|行动"
)
# They end a clause, but not the reach of a negation before them.
JOINING_WORDS = "and|then|after that|然後|然后|接著|接着|之後|之后|並且|并且|並|并|後|后|再|、"
# In words that are not understood, these put the rest of the sentence in doubt.
CONDITION_WORDS = (
    "if|unless|when|whenever|once|until|while|otherwise|else|or|but|except|should|provided|in case"
    "|maybe|tomorrow|before|after|instead|如果|假如|假設|假设|若|要是|萬一|万一|除非|否則|否则|不然|或|只要"
    "|只有|一旦|直到|等|時|时|的話|的话|就|才|但|可能|明天|算了"
)
NEGATION_WORDS = "not|don't|dont|never|no|nor|won't|can't|without|不|別|别|勿|沒|没|莫|禁止"
