import { http } from '@kit.NetworkKit';
import { Backend } from './Backend';

export interface Note {
  title: string;
  body: string;
}

export class NotesRepository {
  async notes(): Promise<Note[]> {
    const client: http.HttpRequest = http.createHttp();
    try {
      const response: http.HttpResponse = await client.request(Backend.baseUrl + '/notes');
      if (response.responseCode !== http.ResponseCode.OK) {
        throw new Error(`status ${response.responseCode}`);
      }
      return JSON.parse(response.result as string) as Note[];
    } finally {
      client.destroy();
    }
  }
}
