import { Note, NotesRepository } from '../data/NotesRepository';

export enum Status {
  LOADING,
  READY,
  EMPTY,
  ERROR
}

export class NotesViewModel {
  status: Status = Status.LOADING;
  notes: Note[] = [];
  private repository: NotesRepository = new NotesRepository();

  async load(): Promise<void> {
    this.status = Status.LOADING;
    try {
      this.notes = await this.repository.notes();
      this.status = this.notes.length === 0 ? Status.EMPTY : Status.READY;
    } catch (error) {
      this.status = Status.ERROR;
    }
  }
}
