import cacheManagerTest from './CacheManager.test';

export default function testsuite(): void {
  cacheManagerTest();
}
