export interface Progress {
  stage: 'change' | 'rules' | 'download' | 'model';
  message: string;
  done?: number;
  total?: number;
}
