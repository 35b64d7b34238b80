languages: [typescript, javascript]
imports: [class-validator]
validator:
  number: [IsInt, IsNumber, IsPositive, IsNumberString]
  closed: [IsEnum, IsIn, IsUUID, IsBoolean, IsDate, IsDateString, IsAlphanumeric, IsAlpha, IsMongoId, IsIP, IsFQDN]
  text: [IsString]
  pattern: [Matches]
examples:
  bad:
    - sink: code
      code: |
        import { Body } from '@nestjs/common';
        import { IsString } from 'class-validator';
        class Job { @IsString() line: string; }
        class A { run(@Body() job: Job) { eval(job.line); } }
  good:
    - |
      import { Body } from '@nestjs/common';
      import { IsIn } from 'class-validator';
      class Job { @IsIn(['a', 'b']) line: string; }
      class A { run(@Body() job: Job) { eval(job.line); } }
