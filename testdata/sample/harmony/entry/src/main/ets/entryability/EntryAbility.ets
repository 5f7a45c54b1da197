import { UIAbility, Want } from '@kit.AbilityKit';
import { router, window } from '@kit.ArkUI';
import { Backend } from '../data/Backend';

export default class EntryAbility extends UIAbility {
  private firstPage: string = '';

  onCreate(want: Want): void {
    if (want.uri === 'notes://terms') {
      this.firstPage = 'terms';
    }
    // A test chooses the backend and the first page through launch arguments.
    if (this.context.applicationInfo.debug && want.parameters !== undefined) {
      Backend.baseUrl = (want.parameters['mig_base_url'] as string) ?? Backend.baseUrl;
      this.firstPage = (want.parameters['mig_page'] as string) ?? this.firstPage;
    }
  }

  onWindowStageCreate(stage: window.WindowStage): void {
    stage.loadContent('pages/LoginPage', () => {
      if (this.firstPage !== '') {
        const name: string = this.firstPage.charAt(0).toUpperCase() + this.firstPage.substring(1);
        router.pushUrl({ url: `pages/${name}Page` });
      }
    });
  }
}
