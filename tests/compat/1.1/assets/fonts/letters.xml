<?xml version="1.0"?>
<font>
 <info face="Blocks" size="8" unicode="1"/>
 <common lineHeight="8" base="8" scaleW="16" scaleH="8" pages="1"/>
 <pages><page id="0" file="page.png"/></pages>
 <chars count="2">
  <char id="65" x="0" y="0" width="4" height="8" xoffset="0" yoffset="0" xadvance="6" page="0" chnl="15"/>
  <char id="66" x="8" y="0" width="6" height="8" xoffset="0" yoffset="0" xadvance="8" page="0" chnl="15"/>
 </chars>
</font>
