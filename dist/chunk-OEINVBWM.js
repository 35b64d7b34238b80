import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var ContextOverflow=class extends Error{constructor(message,contextTokens){super(message);this.contextTokens=contextTokens}contextTokens},ToolsUnsupported=class extends Error{};function plainMessages({system,material,question,turns=[]}){let messages=system?[{role:"system",text:system}]:[],add=(role,text)=>{let last=messages.at(-1);last?.role===role?last.text+=`

${text}`:messages.push({role,text})};add("user",material+question);let calls=[];for(let turn of turns)turn.role==="user"?add("user",turn.text):turn.role==="tool"?add("user",`Result of ${calls.find(({id})=>id===turn.callId)?.name}:
${turn.text}`):(calls=turn.calls??[],add("assistant",[turn.text,...calls.map(callText)].filter(Boolean).join(`
`)));return messages}function withoutSystem({system,material,...rest}){return{...rest,material:system?`${system}

${material}`:material}}function withSchemaInPrompt(query,shape){let request=`Answer with JSON alone, under this JSON Schema:
${JSON.stringify(shape)}`;return{...query,question:`${query.question}

${request}`}}function withToolsInPrompt(query,tools){let offer=['Before you answer you may call a tool, by writing {"tool": NAME, "arguments": {\u2026}} alone. The tools are:',...tools.map(tool=>JSON.stringify(tool))];return{...query,question:`${query.question}

${offer.join(`
`)}`}}function callText(call){return`{"tool":${JSON.stringify(call.name)},"arguments":${call.arguments}}`}var NO_VERDICT="the model answered neither Yes nor No";function verdict(probability){return{text:probability>.5?"Yes":"No",probability}}export{ContextOverflow,ToolsUnsupported,plainMessages,withoutSystem,withSchemaInPrompt,withToolsInPrompt,NO_VERDICT,verdict};
