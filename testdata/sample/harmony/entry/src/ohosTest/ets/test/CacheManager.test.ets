import { fileIo } from '@kit.CoreFileKit';
import { abilityDelegatorRegistry } from '@kit.TestKit';
import { describe, expect, it } from '@ohos/hypium';
import { CacheManager } from '../../../main/ets/data/CacheManager';

export default function cacheManagerTest(): void {
  describe('CacheManager', () => {
    it('clearsEveryFile', 0, () => {
      const context: Context = abilityDelegatorRegistry.getAbilityDelegator().getAppContext();
      fileIo.mkdirSync(`${context.cacheDir}/images`);
      CacheManager.clear(context);
      expect(fileIo.listFileSync(context.cacheDir).length).assertEqual(0);
    });
  });
}
