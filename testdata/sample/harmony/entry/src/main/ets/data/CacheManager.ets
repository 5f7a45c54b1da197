import { fileIo } from '@kit.CoreFileKit';

export class CacheManager {
  static clear(context: Context): void {
    for (const name of fileIo.listFileSync(context.cacheDir)) {
      fileIo.rmdirSync(`${context.cacheDir}/${name}`);
    }
  }
}
