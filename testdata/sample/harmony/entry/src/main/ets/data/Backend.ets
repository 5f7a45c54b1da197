export class Backend {
  static baseUrl: string = 'https://api.example.com';
}
