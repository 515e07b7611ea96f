<?xml version="1.0" encoding="UTF-8"?>
<tileset name="scenery" tilewidth="112" tileheight="92" columns="0">
 <tile id="0"><image source="../art/oak.png" width="48" height="54"/></tile>
 <tile id="1"><image source="../art/apple_tree.png" width="48" height="54"/></tile>
 <tile id="2"><image source="../art/pine.png" width="36" height="56"/></tile>
 <tile id="3"><image source="../art/bush.png" width="22" height="17"/></tile>
 <tile id="4"><image source="../art/boulder.png" width="22" height="16"/></tile>
 <tile id="5"><image source="../art/stalagmite.png" width="20" height="26"/></tile>
 <tile id="6"><image source="../art/crystal.png" width="18" height="20"/></tile>
 <tile id="7"><image source="../art/inn.png" width="112" height="92"/></tile>
 <tile id="8"><image source="../art/cottage.png" width="88" height="76"/></tile>
 <tile id="9"><image source="../art/well.png" width="30" height="38"/></tile>
 <tile id="10"><image source="../art/barrel.png" width="14" height="19"/></tile>
 <tile id="11"><image source="../art/fence.png" width="16" height="15"/></tile>
 <tile id="12"><image source="../art/boat.png" width="44" height="19"/></tile>
 <tile id="13"><image source="../art/mouth.png" width="24" height="28"/></tile>
 <tile id="14"><image source="../art/table.png" width="32" height="26"/></tile>
 <tile id="15"><image source="../art/stool.png" width="12" height="11"/></tile>
 <tile id="16"><image source="../art/counter.png" width="84" height="22"/></tile>
 <tile id="17"><image source="../art/shelf.png" width="42" height="35"/></tile>
 <tile id="18"><image source="../art/chimney.png" width="44" height="40"/></tile>
 <tile id="19"><image source="../art/bed.png" width="22" height="38"/></tile>
 <tile id="20"><image source="../art/altar.png" width="28" height="20"/></tile>
 <tile id="21"><image source="../art/pane.png" width="20" height="19"/></tile>
 <tile id="99"><image source="../art/solid.png" width="16" height="16"/></tile>
</tileset>
