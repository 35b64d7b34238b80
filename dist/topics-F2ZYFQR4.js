import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{MODEL_RULES,TOPICS,isOwn,ruleIdOf,topicsOf}from"./chunk-XACGSEYH.js";import"./chunk-454MXXTN.js";import"./chunk-RCA5OXPK.js";import"./chunk-YF7L3LH7.js";import"./chunk-FRFDAA4T.js";import"./chunk-SORVOMMK.js";export{MODEL_RULES,TOPICS,isOwn,ruleIdOf,topicsOf};
