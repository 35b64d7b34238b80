import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{MODEL_RULES,TOPICS,isOwn,ruleIdOf,topicsOf}from"./chunk-DMUD3WNY.js";import"./chunk-N56WMKNB.js";import"./chunk-RCA5OXPK.js";import"./chunk-YF7L3LH7.js";import"./chunk-D37A5RP5.js";import"./chunk-SORVOMMK.js";export{MODEL_RULES,TOPICS,isOwn,ruleIdOf,topicsOf};
