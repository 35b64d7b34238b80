import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var CERTAINTIES=["proved","likely","suspected"];function doubtOf({certainty}){return CERTAINTIES.indexOf(certainty??"proved")}function weaker(a,b){return CERTAINTIES[Math.max(doubtOf(a),doubtOf(b))]}export{CERTAINTIES,doubtOf,weaker};
